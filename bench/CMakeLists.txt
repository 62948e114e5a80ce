farness_need_benchmark()

# The baselines get the best build that the compiler can give. farness gets plain -O2.
function(add_loops name)
  add_library(${name} OBJECT loops.cpp loops_further.cpp sweep/formulas.cpp
    sweep/survey_formulas.cpp sweep/sparse_formulas.cpp)
  target_include_directories(${name} PUBLIC .)
  target_compile_options(${name} PRIVATE -O3 -ffast-math ${ARGN})
endfunction()
add_loops(loops -march=native)

add_library(duel OBJECT duel.cpp)
target_link_libraries(duel PUBLIC farness_strict benchmark::benchmark)

add_library(swept OBJECT sweep/vectors.cpp sweep/histograms.cpp sweep/others.cpp sweep/layouts.cpp
  sweep/elements.cpp sweep/models.cpp sweep/survey.cpp sweep/sparse.cpp sweep/routes.cpp)
target_include_directories(swept PRIVATE .)
target_link_libraries(swept PRIVATE farness_strict)
if(NOT CMAKE_CXX_FLAGS MATCHES -O)
  # For clang-tidy, which then reads the headers once. To compile, one file would use one core.
  set_target_properties(swept PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
add_executable(sweep)
target_link_libraries(sweep PRIVATE swept duel loops)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_loops(loops_avx2 -march=x86-64-v3 -mtune=native)
  set_target_properties(loops_avx2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_executable(sweep_avx2)
  target_link_libraries(sweep_avx2 PRIVATE swept duel loops_avx2)
endif()

add_executable(duels
  matrix_vectors.cpp matrix_bits.cpp matrix_routes.cpp matrix_careful.cpp
  matrix_further.cpp matrix_records.cpp  search_bits.cpp search_vectors.cpp)
target_link_libraries(duels PRIVATE duel loops)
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

find_path(SIMSIMD_INCLUDE_DIR simsimd/simsimd.h HINTS ${SIMSIMD_ROOT}/include)
if(SIMSIMD_INCLUDE_DIR)
  add_library(simsimd_peer OBJECT simsimd_peer.cpp)
  target_include_directories(simsimd_peer SYSTEM PRIVATE ${SIMSIMD_INCLUDE_DIR})
  target_compile_options(simsimd_peer PRIVATE -O3 -march=native)
  target_sources(duels PRIVATE pairs_simsimd.cpp)
  target_link_libraries(duels PRIVATE simsimd_peer)
else()
  message(STATUS "farness: no SimSIMD, so no benchmark against it")
endif()

# Lets python/main.py time farness and its Python peers in one process.
add_library(bridge MODULE
  python/bridge_matrices.cpp python/bridge_searches.cpp python/bridge_sparse.cpp)
target_link_libraries(bridge PRIVATE farness_strict)
