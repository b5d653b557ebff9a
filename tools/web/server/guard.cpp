#include "web/server/guard.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <fstream>
#include <sstream>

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

constexpr std::string_view invitation_path = "/open";

/// Linux lists each open connection with the user who made it.
bool is_own_connection(int from_port, int to_port) {
  const auto loopback = [](int port) { return fmt::format("{:08X}:{:04X}", htonl(INADDR_LOOPBACK), port); };
  const std::string established = fmt::format(" {} {} 01 ", loopback(from_port), loopback(to_port));
  std::ifstream connections("/proc/net/tcp");
  for (std::string line; std::getline(connections, line);) {
    const std::size_t at = line.find(established);
    if (at == std::string::npos) continue;
    std::istringstream fields(line.substr(at + established.size()));
    std::string skipped;
    uid_t user = 0;
    return fields >> skipped >> skipped >> skipped >> user && user == geteuid();
  }
  return false;
}

}  // namespace

Guard::Guard(int port) : port_(port) {
  std::array<std::uint64_t, 2> words{};
  if (getentropy(words.data(), sizeof words) != 0) throw StorageError("the system gives no random numbers");
  token_ = fmt::format("{:016x}{:016x}", words[0], words[1]);
}

std::string Guard::address() const {
  return fmt::format("http://127.0.0.1:{}/?token={}", port_, token_);
}

std::string Guard::invite() {
  is_inviting_ = true;
  return fmt::format("http://127.0.0.1:{}{}", port_, invitation_path);
}

bool Guard::accepts_invitation(const httplib::Request& request) {
  return request.method == "GET" && request.path == invitation_path && !check_site(request) &&
         request.remote_addr == "127.0.0.1" && is_own_connection(request.remote_port, port_) &&
         is_inviting_.exchange(false);
}

std::optional<Refusal> Guard::check_site(const httplib::Request& request) const {
  // Another name that leads here belongs to another site.
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port_ == 80 ? "" : fmt::format(":{}", port_);
  if (host != "127.0.0.1" + suffix && host != "localhost" + suffix)
    return Refusal{403, "the workbench answers only to the address that it printed"};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return Refusal{403, "the workbench answers only to its own page"};
  return std::nullopt;
}

std::optional<Refusal> Guard::check(const httplib::Request& request) const {
  if (auto refusal = check_site(request)) return refusal;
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
