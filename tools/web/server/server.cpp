#include "web/server/server.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <tbb/task_arena.h>

#include <array>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "engine/core/error.hpp"
#include "web/server/guard.hpp"
#include "web/server/page.hpp"
#include "web/server/routes.hpp"
#include "web/server/searches.hpp"

namespace levelsmith::web {
namespace {

struct Route {
  std::string_view name;
  /// Null for a route that stops the search.
  Json (*answer)(const Call&);
  /// The kind of search that it makes, if any.
  std::string_view search;
};

constexpr std::array<std::string_view, 3> search_kinds{"analysis", "suggestions", "database"};

constexpr auto routes = std::to_array<Route>({
    {"session", route::session},
    {"games", route::games},
    {"picture", route::picture},
    {"playable", route::playable},
    {"analyse", route::analyse, "analysis"},
    {"tweak", route::tweak, "suggestions"},
    {"fill", route::fill, "suggestions"},
    {"read-text", route::read_text},
    {"write-text", route::write_text},
    {"read-file", route::read_file},
    {"save-file", route::save_file},
    {"watch-file", route::watch_file},
    {"compare-rules", route::compare_rules, "database"},
    {"browse", route::browse},
    {"mark", route::mark},
    {"stored-level", route::stored_level},
    {"save-stored", route::save_stored, "database"},
    {"generate", route::generate, "database"},
    {"list-packs", route::list_packs},
    {"open-pack", route::open_pack},
    {"choose-pack", route::choose_pack},
    {"arrange-pack", route::arrange_pack},
    {"export-pack", route::export_pack},
    {"stop-analysis", nullptr, "analysis"},
    {"stop-suggestions", nullptr, "suggestions"},
    {"stop-database", nullptr, "database"},
});

void refuse(httplib::Response& response, const Refusal& refusal) {
  response.status = refusal.status;
  response.set_header("Connection", "close");
  response.set_content(refusal.reason + "\n", "text/plain; charset=utf-8");
}

/// An object that is shallow enough to be copied without running out of stack.
Json parse_request(const std::string& body) {
  constexpr int deepest = 16;
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest) throw InputError("the request is nested too deeply");
    return true;
  };
  Json request = Json::parse(body, is_shallow, false);
  if (!request.is_object()) throw InputError("the request is no JSON object");
  return request;
}

class Server {
 public:
  Server(const Workbench& workbench, int port)
      : workbench_(workbench), game_file_(workbench), guard_(bind(port)), page_(workbench_page()) {
    // A browser holds a thread for each connection that it keeps open.
    http_.new_task_queue = [] { return new httplib::ThreadPool(24); };  // NOLINT(*-owning-memory)
    http_.set_keep_alive_timeout(1).set_keep_alive_max_count(1000).set_payload_max_length(most_request_bytes);
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Referrer-Policy", "no-referrer"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"X-Frame-Options", "DENY"}});
    http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (guard_.accepts_invitation(request)) {
        response.set_redirect(guard_.address());
        return httplib::Server::HandlerResponse::Handled;
      }
      const std::optional<Refusal> refusal = guard_.check(request);
      if (refusal) refuse(response, *refusal);
      return refusal ? httplib::Server::HandlerResponse::Handled
                     : httplib::Server::HandlerResponse::Unhandled;
    });
    // From a provider it goes uncompressed, which on this machine's own address is far quicker.
    http_.Get("/", [this](const httplib::Request& /*request*/, httplib::Response& response) {
      response.set_content_provider(page_.size(), "text/html; charset=utf-8",
                                    [this](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                      return offset + length <= page_.size() &&
                                             sink.write(page_.data() + offset, length);
                                    });
    });
    for (const Route& route : routes) add(route);
    for (const std::string_view kind : search_kinds) slots_.try_emplace(kind);
  }

  void run(const std::atomic<bool>& stop, const std::function<void(Guard&)>& on_ready) {
    on_ready(guard_);
    const std::jthread watcher([&](const std::stop_token& has_ended) {
      for (; !has_ended.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        if (!stop) continue;
        http_.stop();
        for (auto& [kind, slot] : slots_) slot.stop();
      }
    });
    http_.listen_after_bind();
  }

 private:
  int bind(int wanted) {
    constexpr const char* loopback = "127.0.0.1";
    // The library's default would let a second program share the port.
    http_.set_tcp_nodelay(true).set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    if (wanted > 0) {
      if (http_.bind_to_port(loopback, wanted)) return wanted;
      throw StorageError(fmt::format("cannot listen on port {}; --port 0 takes a free one", wanted));
    }
    if (const int usual = usual_port(workbench_); http_.bind_to_port(loopback, usual)) return usual;
    const int port = http_.bind_to_any_port(loopback);
    if (port < 0) throw StorageError("cannot listen on the loopback address");
    return port;
  }

  void add(const Route& route) {
    http_.Post(fmt::format("/{}", route.name),
               [&](const httplib::Request& request, httplib::Response& response) {
                 try {
                   response.set_chunked_content_provider(
                       "application/x-ndjson",
                       [&, body = parse_request(request.body)](std::size_t, httplib::DataSink& sink) {
                         answer(route, body, sink);
                         sink.done();
                         return true;
                       });
                 } catch (const InputError& error) {
                   refuse(response, {400, error.what()});
                 }
               });
  }

  /// A line of JSON for each piece of news, and then one with `done` or `error`.
  void answer(const Route& route, const Json& request, httplib::DataSink& sink) {
    std::mutex writing;
    const auto write = [&](const Json& news) {
      const std::string line = json_line(news);
      const std::lock_guard lock(writing);
      return sink.write(line.data(), line.size());
    };
    const auto work = [&](std::atomic<bool>& stop) {
      const std::shared_ptr<const Edition> edition = game_file_.edition();
      Call call{edition ? edition->workbench : workbench_, game_file_, request, workbench_.budget,
                [&](const Json& news) {
                  if (!write(news)) stop = true;
                }};
      call.budget.stop = &stop;
      call.budget.max_memory /= search_kinds.size();
      write({{"done", route.answer(call)}});
    };
    try {
      std::atomic<bool> never = false;
      if (route.search.empty()) return work(never);
      SearchSlot& slot = slots_.at(route.search);
      if (route.answer == nullptr) {
        slot.stop(request.value("underWay", std::vector<double>{}));
        write({{"done", true}});
        return;
      }
      slot.run(request.value("sent", 0.0), [&](std::atomic<bool>& stop) {
        tbb::task_arena(workbench_.threads).execute([&] { work(stop); });
      });
    } catch (const std::bad_alloc&) {
      write({{"error", "out of memory; try a lower --max-memory"}});
    } catch (const std::exception& error) {
      write({{"error", error.what()}});
    }
  }

  const Workbench& workbench_;
  GameFile game_file_;
  std::map<std::string_view, SearchSlot> slots_;
  httplib::Server http_;
  Guard guard_;
  std::string page_;
};

}  // namespace

int usual_port(const Workbench& workbench) {
  // Above the ports that browsers refuse, and below those that the system hands out.
  constexpr int first = 20'000;
  constexpr std::size_t ports = 12'000;
  return first + static_cast<int>(std::hash<std::string>()(workbench.subject()) % ports);
}

void serve(const Workbench& workbench, int port, const std::atomic<bool>& stop,
           const std::function<void(Guard&)>& on_ready) {
  Server(workbench, port).run(stop, on_ready);
}

}  // namespace levelsmith::web
