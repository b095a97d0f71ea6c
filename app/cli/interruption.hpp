#pragma once

namespace throng::cli {

/// From here on, Ctrl-C and SIGTERM ask the program to stop. Repeated after a second, they end it at once.
void catchInterruptions();

bool interrupted();

}  // namespace throng::cli
