#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace levelsmith::cli {

/// Holds back output that has to follow a count of itself. What passes a small buffer goes to a temporary
/// file.
class Spool {
 public:
  /// Both throw `StorageError` when the temporary file fails.
  void add(std::string_view text);
  void print_all();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::string recent_;
  std::unique_ptr<std::FILE, Closer> older_;
};

}  // namespace levelsmith::cli
