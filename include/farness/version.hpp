#pragma once

// The version's only home: the build and packaging files read it from here.
// NOLINTBEGIN(modernize-macro-to-enum): users test these in #if
#define FARNESS_VERSION_MAJOR 0
#define FARNESS_VERSION_MINOR 1
#define FARNESS_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// One number to compare: 1.2.3 is 10203.
#define FARNESS_VERSION \
  (FARNESS_VERSION_MAJOR * 10000 + FARNESS_VERSION_MINOR * 100 + FARNESS_VERSION_PATCH)
