#pragma once

// Sparse points, and the metrics' support for them.

#include <farness/detail/families/sparse.hpp>
#include <farness/sparse_point.hpp>
#include <farness/sparse_rows.hpp>
