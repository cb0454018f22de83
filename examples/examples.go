// Package examples embeds the workflow definitions in this folder.
package examples

import "embed"

// Files holds each definition under its file name.
//
//go:embed *.yaml *.json
var Files embed.FS
