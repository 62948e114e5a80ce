#pragma once

// two_flags_part.cpp is compiled twice, once with -mavx2, and both are linked into one program.

#include <farness/metrics/cosine.hpp>
#include <farness/metrics/haversine.hpp>
#include <vector>

/// Each says whether it got the right answers. The arguments show that the files can share types.
bool plain_part(const farness::cosine& metric, const std::vector<farness::lat_lon>& places);
bool avx2_part(const farness::cosine& metric, const std::vector<farness::lat_lon>& places);
