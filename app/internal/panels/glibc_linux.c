// cimgui-go's prebuilt library wants __isoc23_sscanf, which glibc has only from 2.38.
#include <stdarg.h>
#include <stdio.h>

#if defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 38
int __isoc23_sscanf(const char* text, const char* format, ...) {
    va_list args;
    va_start(args, format);
    int matched = vsscanf(text, format, args);
    va_end(args);
    return matched;
}
#endif
