# A user's project. tests/operations/install builds it outside the checkout, in both ways.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

if(LEVELSMITH_URL)
  include(FetchContent)
  FetchContent_Declare(levelsmith GIT_REPOSITORY ${LEVELSMITH_URL} GIT_TAG ${LEVELSMITH_TAG})
  FetchContent_MakeAvailable(levelsmith)
else()
  find_package(levelsmith 0.1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE levelsmith::levelsmith)
