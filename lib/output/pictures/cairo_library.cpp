#include "output/pictures/cairo_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "engine/core/error.hpp"

namespace levelsmith {

void* CairoLibrary::find(const char* name) {
#ifdef __APPLE__
  constexpr const char* file = "libpangocairo-1.0.0.dylib";
#else
  constexpr const char* file = "libpangocairo-1.0.so.0";
#endif
  // Its handle also finds the functions of what it depends on: Cairo, Pango and GObject.
  static void* const library = dlopen(file, RTLD_LAZY);
  void* const function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) {
    throw StorageError(
        fmt::format("pictures need Cairo and Pango, but {} was not found; install {}", name, file));
  }
  return function;
}

const CairoLibrary& CairoLibrary::get() {
  static const CairoLibrary library;
  return library;
}

}  // namespace levelsmith
