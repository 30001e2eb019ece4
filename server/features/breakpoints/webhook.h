#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "features/breakpoints/store.h"

/// Posts to the user's webhook. Each post is queued in state.db and sent by a process of its own, so that
/// nothing waits for the receiver. The database and the API call a post a "notice".
namespace wi::breakpoints {

/// Maps each placeholder's name to the text that replaces `{{name}}` in the template.
using WebhookFields = std::map<std::string, std::string>;

struct Delivery {
  std::string state;  ///< It is "sending", "sent" or "failed".
  std::string error;
};

/// Queues a post with its fields redacted, and returns its id, or 0 if no webhook is set.
std::int64_t queue_post(Store& store, WebhookFields fields, std::optional<std::int64_t> hit);
/// Starts the process that sends a post, whose row must be committed by now. It does nothing if `id` is 0.
void start_delivery(Store& store, std::int64_t id);
/// Sends a queued post and records the outcome. It runs in the process that `start_delivery` starts, which is
/// given the URL on standard input so that it is never stored.
void deliver_post(Store& store, std::int64_t id, const std::string& url);

std::optional<Delivery> delivery_of(Store& store, std::int64_t id);
std::optional<Delivery> delivery_for_hit(Store& store, std::int64_t hit);

}  // namespace wi::breakpoints
