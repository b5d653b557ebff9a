#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "web/server/workbench.hpp"

namespace levelsmith::web {

/// The browser keeps drafts by port, so it is the same from one start to the next if it can be.
inline constexpr int usual_port = 7341;

/// Serves the workbench on the loopback address until `stop` is set. Port 0 is any free one; with none given,
/// it is the first free one from `usual_port`. `on_ready` gets the address, with its token.
void serve(const Workbench& workbench, std::optional<int> port, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& on_ready);

}  // namespace levelsmith::web
