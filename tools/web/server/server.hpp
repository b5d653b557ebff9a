#pragma once

#include <atomic>
#include <functional>

#include "web/server/guard.hpp"
#include "web/server/workbench.hpp"

namespace levelsmith::web {

/// The browser keeps drafts by port, so each file has a port of its own, whatever else is being edited.
int usual_port(const Workbench& workbench);

/// Serves the workbench on the loopback address until `stop` is set. Port 0 is the usual one if that is free,
/// or else any. `on_ready` gets the guard, which knows the address.
void serve(const Workbench& workbench, int port, const std::atomic<bool>& stop,
           const std::function<void(Guard&)>& on_ready);

}  // namespace levelsmith::web
