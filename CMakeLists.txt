cmake_minimum_required(VERSION 3.22)
project(levelsmith VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Level generator, solver and difficulty rater for Laser Maze, Snakebird and Sokoban")

option(LEVELSMITH_TESTS "Build the tests and benchmarks" OFF)
option(LEVELSMITH_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(scripts/cmake/folder.cmake)

# Looking for warnings takes time, which somebody who only wants the program is spared.
if(LEVELSMITH_WERROR OR NOT levelsmith_joins_folders)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers $<$<BOOL:${LEVELSMITH_WERROR}>:-Werror>)
endif()
# Optimising g++ 12 misreads small_vector's moves and std::string's operator+ as overruns; the sanitizers check those.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread;-Wno-restrict;-Wno-psabi>")
# Collecting its garbage takes g++ a twentieth of the time, and frees little of a large unit.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=900000>)
# Fused multiply-adds round differently, and a seed must give the same levels on every machine.
add_compile_options(-ffp-contract=off)

# The program and the shared library are linked from the same objects. Hidden symbols keep them as quick as any.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Each library that is loaded costs start-up time.
add_link_options(LINKER:--as-needed)

include(GNUInstallDirs)
include(scripts/cmake/embed.cmake)
include(scripts/cmake/versions.cmake)

add_subdirectory(lib)
add_subdirectory(db)
add_subdirectory(tools/api)
# A project that fetches this one wants only the library.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_subdirectory(tools)
include(scripts/cmake/install.cmake)
if(LEVELSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
