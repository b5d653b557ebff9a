#pragma once

#include <atomic>

namespace levelsmith::cli {

/// From now on a signal that ends the program first removes the files that were being written.
void clean_up_on_signals();

/// From now on SIGINT and SIGTERM set the returned flag (for `Budget::stop`) instead of ending the program,
/// which exits with 130 once the command returns. Another signal a second or more later ends it at once.
const std::atomic<bool>& catch_interrupts();

bool was_interrupted();

}  // namespace levelsmith::cli
