farness_need_benchmark()

# The baselines get the best build that the compiler can give. farness gets plain -O2.
add_library(loops OBJECT loops.cpp loops_further.cpp)
target_compile_options(loops PRIVATE -O3 -march=native -ffast-math)

add_executable(duels
  duel.cpp matrix_vectors.cpp matrix_bits.cpp matrix_routes.cpp matrix_careful.cpp
  matrix_further.cpp matrix_records.cpp  search_bits.cpp search_vectors.cpp)
target_link_libraries(duels PRIVATE farness_strict loops benchmark::benchmark)
# Six files compile as one, and so share their kernels.
set_target_properties(duels PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)

find_library(OPENBLAS_LIBRARY openblas)
find_path(OPENBLAS_INCLUDE_DIR cblas.h PATH_SUFFIXES openblas)
if(OPENBLAS_LIBRARY AND OPENBLAS_INCLUDE_DIR)
  target_sources(duels PRIVATE matrix_gemm.cpp)
  target_include_directories(duels SYSTEM PRIVATE ${OPENBLAS_INCLUDE_DIR})
  target_link_libraries(duels PRIVATE ${OPENBLAS_LIBRARY})
else()
  message(STATUS "farness: no OpenBLAS, so no benchmark against GEMM")
endif()

find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp)
if(NANOFLANN_INCLUDE_DIR)
  add_library(nanoflann_peer OBJECT nanoflann_peer.cpp)
  target_include_directories(nanoflann_peer SYSTEM PRIVATE ${NANOFLANN_INCLUDE_DIR})
  target_compile_options(nanoflann_peer PRIVATE -O3 -march=native)
  target_sources(duels PRIVATE search_places.cpp)
  target_link_libraries(duels PRIVATE nanoflann_peer)
else()
  message(STATUS "farness: no nanoflann, so no benchmark against it")
endif()

# Lets python/main.py time farness and its Python peers in one process.
add_library(bridge MODULE python/bridge_matrices.cpp python/bridge_searches.cpp)
target_link_libraries(bridge PRIVATE farness_strict)
