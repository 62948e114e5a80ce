#include "subject_list.hpp"

template const std::vector<test::subject<float>>& test::subjects();
