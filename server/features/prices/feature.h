#pragma once

#include "features/feature.h"

/// Shows the prices in force, and lets the user add to them. session/pricer.h applies them to calls.
///
///   price_list      The rates of each model as they stand now, and the prices that the user enters.
///   price_update    Downloads a public table, and stores what it changes from that moment on.
///   models_dev      Reads that table's format.
namespace wi::prices {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::prices
