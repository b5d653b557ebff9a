#pragma once

#include <atomic>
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

  [[nodiscard]] int port() const { return port_; }
  /// With the token.
  [[nodiscard]] std::string address() const;
  /// An address without a secret, fit for a command line, which all users can see. It leads to `address`
  /// once, and only for a program of the user who runs the workbench.
  std::string invite();
  /// Whether to send this request on to `address`.
  bool accepts_invitation(const httplib::Request& request);
  /// Judges by the headers, before any of the body is read.
  [[nodiscard]] std::optional<Refusal> check(const httplib::Request& request) const;

 private:
  [[nodiscard]] std::optional<Refusal> check_site(const httplib::Request& request) const;

  int port_;
  std::string token_;
  std::atomic<bool> is_inviting_ = false;
};

}  // namespace levelsmith::web
