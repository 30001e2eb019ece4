# cmark-gfm installs its targets under a name that find_package does not look for.
include(PlainLibrary)
find_plain_library(HEADER cmark-gfm.h NAMES cmark-gfm VERSION_IN cmark-gfm_version.h ON_LINES VERSION_STRING)
