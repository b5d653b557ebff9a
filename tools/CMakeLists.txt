find_package(CLI11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
add_compile_definitions(LEVELSMITH_VERSION="${PROJECT_VERSION}")

levelsmith_folder(cli/terminal IN tools USES engine/core)
levelsmith_folder(cli/arguments IN tools USES cli/terminal options PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus)
levelsmith_folder(cli/options IN tools USES cli/arguments db engine/calibration PRIVATE TBB::tbb)
levelsmith_folder(cli/play IN tools USES cli/options)
levelsmith_folder(cli/pack IN tools USES cli/options db/curation output/pack_files PRIVATE levelsmith_player_files)
levelsmith_folder(web/server IN tools USES db/curation engine/design/validate output/explanation output/pack_files PRIVATE PkgConfig::httplib TBB::tbb levelsmith_player_files levelsmith_workbench_files)
levelsmith_folder(cli/commands IN tools USES games cli/pack cli/play web/server output/reports output/tiled PUBLIC TBB::tbb)
levelsmith_folder(cli/manual USES cli/commands)
levelsmith_folder(cli IN tools USES cli/commands)

file(GLOB_RECURSE player CONFIGURE_DEPENDS web/player/*.js web/player/*.css web/player/*.html)
levelsmith_embed(player_files ${CMAKE_CURRENT_SOURCE_DIR}/web/player ${player})
file(GLOB workbench CONFIGURE_DEPENDS web/workbench/*)
levelsmith_embed(workbench_files ${CMAKE_CURRENT_SOURCE_DIR}/web/workbench ${workbench})

add_executable(levelsmith cli/main.cpp)
target_link_libraries(levelsmith PRIVATE levelsmith_cli)

# The man page and the completions come from the commands' own definitions.
add_executable(write_manual cli/manual/main.cpp)
levelsmith_optimise_lightly(write_manual)
target_link_libraries(write_manual PRIVATE levelsmith_cli_manual)
set(manual manual/levelsmith.1 manual/levelsmith.bash manual/levelsmith.fish manual/_levelsmith)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manual)
add_custom_command(OUTPUT ${manual} COMMAND write_manual DEPENDS write_manual
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manual COMMENT "Writing the man page and the completions")
add_custom_target(manual_files ALL DEPENDS ${manual})
