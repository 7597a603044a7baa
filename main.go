// Scorp is a polygon modeller. See README.md.
package main

import "github.com/scorp/scorp/app"

func main() { app.Main() }
