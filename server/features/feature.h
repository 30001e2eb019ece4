#pragma once

#include <vector>

#include "cli/command.h"
#include "http/event_stream.h"
#include "http/route.h"

/// Each folder of features/ is one whole feature: its logic, its JSON, its routes.cpp and its commands.cpp.
/// Its feature.h says what it is for and declares its `Feature`, which main.cpp lists.
namespace wi {

/// What one feature plugs into the program. A part that it does not have stays null.
struct Feature {
  std::vector<Route> (*routes)() = nullptr;
  std::vector<Command> (*commands)() = nullptr;
  TopicFactory topics = nullptr;
  /// The server runs this on a thread of its own. It must return once `stop` is notified.
  void (*background_job)(Service& service, Wakeup& stop) = nullptr;
};

}  // namespace wi
