#include "web/server/guard.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <unistd.h>

#include <array>
#include <cstdint>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::web {
namespace {

/// Takes as long however much of a guess is right.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

}  // namespace

Guard::Guard(int port) : port_(std::to_string(port)) {
  std::array<std::uint64_t, 2> words{};
  if (getentropy(words.data(), sizeof words) != 0) throw StorageError("the system gives no random numbers");
  token_ = fmt::format("{:016x}{:016x}", words[0], words[1]);
}

std::string Guard::address() const {
  return fmt::format("http://127.0.0.1:{}/?token={}", port_, token_);
}

std::optional<Refusal> Guard::check(const httplib::Request& request) const {
  // Another name that leads here belongs to another site.
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port_ == "80" ? "" : ":" + port_;
  if (host != "127.0.0.1" + suffix && host != "localhost" + suffix)
    return Refusal{403, "the workbench answers only to the address that it printed"};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return Refusal{403, "the workbench answers only to its own page"};
  if (!is_same_secret(request.get_param_value("token"), token_))
    return Refusal{403, "the token is missing or old; open the address that `levelsmith edit` printed"};
  if (request.method == "GET") return std::nullopt;
  if (request.method != "POST") return Refusal{405, "the workbench takes GET and POST"};
  // Neither has a size that is known in advance.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      !request.has_header("Content-Length"))
    return Refusal{411, "a request needs a plain body with its length"};
  const auto length = whole_number(request.get_header_value("Content-Length"));
  if (!length || static_cast<std::size_t>(*length) > most_request_bytes)
    return Refusal{413, "a request may hold 1 MiB at most"};
  return std::nullopt;
}

}  // namespace levelsmith::web
