#include <cstdint>

#include "subject_list.hpp"

// All of these compute in double, and so share their matrix kernels.
template const std::vector<test::subject<double>>& test::subjects();
template const std::vector<test::subject<float, double>>& test::subjects();
template const std::vector<test::subject<std::uint8_t>>& test::subjects();
template const std::vector<test::subject<std::int8_t>>& test::subjects();
template const std::vector<test::subject<std::int64_t>>& test::subjects();
