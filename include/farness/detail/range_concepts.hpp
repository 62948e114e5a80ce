#pragma once

// The concepts of <ranges> and <iterator>, without their views and streams. In libstdc++, <span>
// has them all, and parses in a fraction of the time.

#include <span>

#ifndef __GLIBCXX__
#include <iterator>
#include <ranges>
#endif
