find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS container)
find_package(TBB CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
levelsmith_require(fmt "${fmt_VERSION}" 9)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
pkg_check_modules(pangocairo REQUIRED pangocairo)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(cold_files "/lib/(render|pack|validate)/[a-z_]+\\.cpp$")
set(hot_sources ${sources})
list(FILTER hot_sources EXCLUDE REGEX ${cold_files})
list(FILTER sources INCLUDE REGEX ${cold_files})

# The games, their searches and their formats. It links without the rest, which keeps the sanitized build short.
add_library(levelsmith_hot STATIC ${hot_sources})
levelsmith_unite_by_folder(levelsmith_hot ALONE "/(solver|layered_search)\\.cpp$")
target_include_directories(levelsmith_hot PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(levelsmith_hot
  PUBLIC Boost::container TBB::tbb fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::xxhash PkgConfig::utf8proc)
# In current fmt, <fmt/core.h> has fmt::format only on request. In fmt 9 it is much the cheaper header.
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  target_compile_definitions(levelsmith_hot PUBLIC FMT_DEPRECATED_HEAVY_CORE)
endif()

add_library(levelsmith_lib STATIC ${sources})
levelsmith_unite_by_folder(levelsmith_lib)
levelsmith_optimise_lightly(levelsmith_lib)
target_link_libraries(levelsmith_lib PUBLIC levelsmith_hot)
# Cairo and Pango give only their headers here: see render/cairo_library.hpp.
target_include_directories(levelsmith_lib SYSTEM PRIVATE ${pangocairo_INCLUDE_DIRS})
target_link_libraries(levelsmith_lib PRIVATE PkgConfig::cgif ${CMAKE_DL_LIBS})
