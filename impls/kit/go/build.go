package assay

import (
	"regexp"
	"runtime/debug"
	"slices"
)

// -N turns the optimiser off, and -l inlining.
var debugFlag = regexp.MustCompile(`(^|[\s='"])-[Nl]($|[\s'"])`)

var unoptimised = func() bool {
	info, known := debug.ReadBuildInfo()
	return known && slices.ContainsFunc(info.Settings, slows)
}()

func slows(setting debug.BuildSetting) bool {
	switch setting.Key {
	case "-gcflags":
		return debugFlag.MatchString(setting.Value)
	case "-race", "-asan", "-msan", "-cover":
		return setting.Value == "true"
	}
	return false
}
