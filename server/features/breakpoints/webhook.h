#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "features/breakpoints/store.h"

/// Posts to the user's webhook. A process of its own does each, so that nothing waits for the receiver.
namespace wi::breakpoints {

/// What `{{name}}` stands for in the template.
using NoticeFields = std::map<std::string, std::string>;

struct Delivery {
  std::string state;  ///< "sending", "sent" or "failed".
  std::string error;
};

/// Within a transaction. Returns its id, or 0 if no webhook is set.
std::int64_t queue_notice(Store& store, const NoticeFields& fields, std::optional<std::int64_t> hit);
/// Once that is committed. It does nothing for 0.
void send_notice(Store& store, std::int64_t id);
/// For the process that `send_notice` starts.
void deliver_notice(Store& store, std::int64_t id);

std::optional<Delivery> delivery_of(Store& store, std::int64_t id);
std::optional<Delivery> delivery_for_hit(Store& store, std::int64_t hit);

}  // namespace wi::breakpoints
