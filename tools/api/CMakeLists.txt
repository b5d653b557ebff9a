find_package(TBB CONFIG REQUIRED)

# Shared, so that its users need none of its dependencies' headers. Only the facade's symbols are visible.
add_library(levelsmith_api SHARED levelsmith.cpp translation.cpp)
levelsmith_optimise(levelsmith_api output)
levelsmith_prefer_optimised(levelsmith_api)
target_link_options(levelsmith_api PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
add_library(levelsmith::levelsmith ALIAS levelsmith_api)
set_target_properties(levelsmith_api PROPERTIES
  OUTPUT_NAME levelsmith EXPORT_NAME levelsmith
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(levelsmith_api PUBLIC cxx_std_17)
target_compile_definitions(levelsmith_api PRIVATE LEVELSMITH_VERSION="${PROJECT_VERSION}")
target_include_directories(levelsmith_api PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(levelsmith_api PRIVATE levelsmith_db levelsmith_games levelsmith_engine_design_generate levelsmith_engine_design_validate
  levelsmith_output_explanation TBB::tbb)
