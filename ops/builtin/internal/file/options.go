package file

// given is the text of an optional argument, or empty.
func given(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}
