#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/hooks.h"
#include "api/parameters.h"
#include "api/service.h"
#include "breakpoints/judge.h"

/// Putting a call to the rules, in the process that it waits for.
namespace wi::api {

/// `our_command` is what the agent's settings would call this program by.
breakpoints::Ruling judge_tool_call(Service& service, const Agent& agent, const HookCall& hook,
                                    const std::string& our_command);

struct GateOutcome {
  std::string gate;
  breakpoints::Ruling ruling;
  std::vector<Warning> warnings;

  bool may_pass() const { return ruling.kind == breakpoints::Ruling::Kind::Go; }
};

/// Takes `name` and `task`. A task that may not pass is ended as stopped, and one that was stopped before
/// passes no gate.
GateOutcome pass_gate(Service& service, const Parameters& parameters);
Json gate_json(const GateOutcome& outcome);

}  // namespace wi::api
