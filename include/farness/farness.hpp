#pragma once

// The whole library. Each of these headers also stands alone.

#include <farness/bits.hpp>
#include <farness/bounds.hpp>
#include <farness/concepts.hpp>
#include <farness/condensed_matrix.hpp>
#include <farness/dbscan.hpp>
#include <farness/declare.hpp>
#include <farness/fold.hpp>
#include <farness/isa.hpp>
#include <farness/lat_lon.hpp>
#include <farness/metrics/bhattacharyya.hpp>
#include <farness/metrics/canberra.hpp>
#include <farness/metrics/chebyshev.hpp>
#include <farness/metrics/cosine.hpp>
#include <farness/metrics/dice.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/metrics/kl_divergence.hpp>
#include <farness/metrics/mahalanobis.hpp>
#include <farness/metrics/manhattan.hpp>
#include <farness/metrics/minkowski.hpp>
#include <farness/neighbours.hpp>
#include <farness/options.hpp>
#include <farness/pairwise.hpp>
#include <farness/points.hpp>
#include <farness/properties.hpp>
#include <farness/readings.hpp>
#include <farness/search.hpp>
#include <farness/search_strategy.hpp>
#include <farness/strided_span.hpp>
#include <farness/version.hpp>
