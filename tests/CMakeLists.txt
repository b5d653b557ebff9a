find_package(GTest CONFIG REQUIRED)

# Tests spend their time in the library.
function(levelsmith_leave_unoptimised target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release,Sanitize>:-O0>)
endfunction()

# The joined program is run in parts, so that the cores share it.
function(levelsmith_add_tests area)
  if(NOT area STREQUAL joined)
    add_test(NAME ${area} COMMAND ${area}_tests --gtest_brief=1)
    return()
  endif()
  foreach(part RANGE 7)
    add_test(NAME joined_${part} COMMAND joined_tests --gtest_brief=1)
    set_tests_properties(joined_${part} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${part}")
  endforeach()
  if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    # The quick ones, as the generator is twenty times slower here.
    set(tests StoreTest.* DatabaseTest.TwoWriters* RunTest.AnInterrupt* RunTest.TwoGenerators* RunTest.Shards*
      Stopping.TheTimeLimit* Stopping.AnInterrupted* LargeLevel.*)
    list(JOIN tests ":" tests)
    add_test(NAME threads COMMAND joined_tests --gtest_brief=1 --gtest_filter=${tests})
  endif()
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

# The *_test.cpp files of tests/<area>/ make the program <area>_tests. Where folders are joined, so are most areas.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  # No other area is run there, and compiling them takes minutes.
  list(FILTER test_files INCLUDE REGEX "^(conformance|db|formats|generate|library|search)/")
endif()
foreach(file IN LISTS test_files)
  get_filename_component(area ${file} DIRECTORY)
  if(levelsmith_joins_folders AND NOT area MATCHES "^(conformance|formats|library)$")
    set(area joined)
  endif()
  if(NOT TARGET ${area}_tests)
    add_executable(${area}_tests)
    levelsmith_leave_unoptimised(${area}_tests)
    target_link_libraries(${area}_tests PRIVATE levelsmith_test_support GTest::gmock_main)
    if(NOT area MATCHES "^(conformance|formats|pins)$")
      target_link_libraries(${area}_tests PRIVATE levelsmith_cli_manual levelsmith_cli)
    endif()
    levelsmith_add_tests(${area})
  endif()
  target_sources(${area}_tests PRIVATE ${file})
endforeach()
target_link_libraries(library_tests PRIVATE levelsmith::levelsmith)

# Each folder of fuzz/seeds/ is run through the fuzz target of its name. scripts/fuzz sets the switch.
add_library(fuzz_support STATIC fuzz/reading.cpp)
levelsmith_leave_unoptimised(fuzz_support)
target_include_directories(fuzz_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_support PUBLIC levelsmith_games)
if(LEVELSMITH_LIBFUZZER)
  target_link_options(fuzz_support PUBLIC -fsanitize=fuzzer)
else()
  target_sources(fuzz_support PRIVATE fuzz/run_seeds.cpp)
endif()
add_custom_target(fuzz_targets)
file(GLOB parsers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds fuzz/seeds/*)
foreach(parser IN LISTS parsers)
  add_executable(fuzz_${parser} fuzz/${parser}.cpp)
  target_link_libraries(fuzz_${parser} PRIVATE fuzz_support)
  add_dependencies(fuzz_targets fuzz_${parser})
  add_test(NAME fuzz_${parser} COMMAND fuzz_${parser} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds/${parser})
endforeach()

# Each file of tools/benchmarks/ is a program, which may use the tests' oracle and helpers.
file(GLOB benchmarks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/benchmarks/*.cpp)
foreach(file IN LISTS benchmarks)
  get_filename_component(name ${file} NAME_WE)
  add_executable(${name} ${file})
  levelsmith_prefer_optimised(${name})
  target_link_libraries(${name} PRIVATE levelsmith_test_support levelsmith_cli_commands)
endforeach()

# The browser tests run it, from beside the program.
add_executable(web_driver web/driver.cpp)
levelsmith_leave_unoptimised(web_driver)
target_link_libraries(web_driver PRIVATE levelsmith_cli_commands)
target_include_directories(web_driver PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME python
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python/run $<TARGET_FILE:levelsmith_api> $<TARGET_FILE:levelsmith>)
