find_package(GTest CONFIG REQUIRED)

# Tests spend their time in the library.
function(levelsmith_leave_unoptimised target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release,Sanitize>:-O0>)
endfunction()

# It is optimised like the library, as the benchmarks compare the oracle with the engine.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp oracle/*.cpp)
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
add_library(levelsmith_test_support STATIC ${sources})
set_target_properties(levelsmith_test_support PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(levelsmith_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(levelsmith_test_support PUBLIC levelsmith_formats levelsmith_games GTest::gmock)
target_compile_definitions(levelsmith_test_support PRIVATE
  LEVELSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LEVELSMITH_PROGRAM="$<TARGET_FILE:levelsmith>")

# The *_test.cpp files of tests/<area>/ make the program <area>_tests.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(file IN LISTS test_files)
  get_filename_component(area ${file} DIRECTORY)
  if(NOT TARGET ${area}_tests)
    add_executable(${area}_tests)
    levelsmith_leave_unoptimised(${area}_tests)
    target_link_libraries(${area}_tests PRIVATE levelsmith_test_support GTest::gmock_main)
    if(NOT area MATCHES "^(conformance|formats)$")
      target_link_libraries(${area}_tests PRIVATE levelsmith_tools)
    endif()
    add_test(NAME ${area} COMMAND ${area}_tests --gtest_brief=1)
  endif()
  target_sources(${area}_tests PRIVATE ${file})
endforeach()
target_link_libraries(library_tests PRIVATE levelsmith::levelsmith)

# Each file of tools/benchmarks/ is a program, which may use the tests' oracle and helpers.
file(GLOB benchmarks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/benchmarks/*.cpp)
foreach(file IN LISTS benchmarks)
  get_filename_component(name ${file} NAME_WE)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE levelsmith_test_support levelsmith_tools)
endforeach()

# The browser tests run it, from beside the program.
add_executable(web_driver web/driver.cpp)
levelsmith_leave_unoptimised(web_driver)
target_link_libraries(web_driver PRIVATE levelsmith_tools)
