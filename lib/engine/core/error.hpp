#pragma once

#include <stdexcept>

namespace levelsmith {

/// The request or its input is at fault, and the user can mend it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A database, a disk or another part of the machine failed.
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace levelsmith
