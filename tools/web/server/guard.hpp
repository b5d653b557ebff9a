#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace httplib {
struct Request;
}

namespace levelsmith::web {

inline constexpr std::size_t most_request_bytes = 1 << 20;

struct Refusal {
  int status = 0;
  std::string reason;
};

/// Keeps out other users of the machine, and other sites in the user's browser.
class Guard {
 public:
  /// Draws a new token.
  explicit Guard(int port);

  [[nodiscard]] std::string address() const;
  /// Judges by the headers, before any of the body is read.
  [[nodiscard]] std::optional<Refusal> check(const httplib::Request& request) const;

 private:
  std::string port_;
  std::string token_;
};

}  // namespace levelsmith::web
