farness_need_benchmark()

# The baselines get the best build that the compiler can give. farness gets plain -O2.
add_library(loops OBJECT loops.cpp)
target_compile_options(loops PRIVATE -O3 -march=native -ffast-math)

add_executable(bench_matrix
  duel.cpp matrix_vectors.cpp matrix_bits.cpp matrix_routes.cpp matrix_careful.cpp)
target_link_libraries(bench_matrix PRIVATE farness_strict loops benchmark::benchmark)

find_library(OPENBLAS_LIBRARY openblas)
find_path(OPENBLAS_INCLUDE_DIR cblas.h PATH_SUFFIXES openblas)
if(OPENBLAS_LIBRARY AND OPENBLAS_INCLUDE_DIR)
  target_sources(bench_matrix PRIVATE matrix_gemm.cpp)
  target_include_directories(bench_matrix SYSTEM PRIVATE ${OPENBLAS_INCLUDE_DIR})
  target_link_libraries(bench_matrix PRIVATE ${OPENBLAS_LIBRARY})
else()
  message(STATUS "farness: no OpenBLAS, so no benchmark against GEMM")
endif()

# Lets python_peers.py time farness and its Python peers in one process.
add_library(bridge MODULE bridge.cpp)
target_link_libraries(bridge PRIVATE farness_strict)
