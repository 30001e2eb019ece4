#include "features/breakpoints/webhook.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/calendar.h"
#include "base/json.h"
#include "base/process/platform.h"
#include "base/process/subprocess.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

constexpr std::chrono::seconds kLongestPost(20);
/// A sender that has recorded no outcome after this long is taken to have died.
constexpr std::int64_t kSenderPresumedDeadMs = 60'000;

/// The template is JSON with its placeholders inside strings, so each value is escaped as part of a string.
std::string filled_in(std::string_view pattern, const WebhookFields& fields) {
  std::string body;
  for (std::size_t open = pattern.find("{{"); open != std::string_view::npos; open = pattern.find("{{")) {
    const std::size_t close = pattern.find("}}", open);
    const std::string name(trim(pattern.substr(open + 2, close - open - 2)));
    const bool is_placeholder = close != std::string_view::npos &&
                                std::ranges::find(kWebhookPlaceholders, name) != kWebhookPlaceholders.end();
    body += pattern.substr(0, is_placeholder ? open : open + 1);
    pattern.remove_prefix(is_placeholder ? close + 2 : open + 1);
    if (!is_placeholder || !fields.contains(name)) continue;
    const std::string quoted = Json(fields.at(name)).text();
    body.append(quoted, 1, quoted.size() - 2);
  }
  return body.append(pattern);
}

/// Writes a line in curl's config syntax. Passing the URL that way keeps its secret out of the list of
/// processes.
std::string curl_option(std::string_view name, std::string_view value) {
  std::string line = fmt::format("{} = \"", name);
  for (const char each : value) {
    if (each == '"' || each == '\\') line += '\\';
    line += each == '\n' || each == '\r' ? ' ' : each;
  }
  return line + "\"\n";
}

void record_delivery(Store& store, std::int64_t id, const std::optional<std::string>& error) {
  store.database.run("UPDATE notices SET url = '', body = '', state = ?, error = ? WHERE id = ?",
                     std::string(error ? "failed" : "sent"), error.value_or(""), id);
}

std::optional<Delivery> read_delivery(Database::Query row) {
  if (!row.next_row()) return std::nullopt;
  if (row.view(0) == "sending" && milliseconds_now() - row.integer(2) > kSenderPresumedDeadMs)
    return Delivery{"failed", "the process that was sending it has gone"};
  return Delivery{row.bytes(0), row.bytes(1)};
}

}  // namespace

std::int64_t queue_post(Store& store, const WebhookFields& fields, std::optional<std::int64_t> hit) {
  if (store.settings.webhook.empty()) return 0;
  store.database.run("INSERT INTO notices VALUES (NULL, ?, ?, ?, ?, 'sending', '')", hit, milliseconds_now(),
                     store.settings.webhook, filled_in(store.settings.webhook_template, fields));
  return store.database.last_key();
}

void start_delivery(Store& store, std::int64_t id) {
  if (id == 0) return;
  const Subprocess sender{
      {platform::executable_path(), "deliver", std::to_string(id), "--state-dir", store.folder}};
  if (const std::optional<std::string> error = sender.run({}, Subprocess::IfSlow::LeaveRunning))
    record_delivery(store, id, error);
}

void deliver_post(Store& store, std::int64_t id) {
  Subprocess post{{"curl", "--disable", "--silent", "--show-error", "--fail", "--globoff", "--proto",
                   "=http,https", "--header", "Content-Type: application/json", "--config", "-"}};
  {
    auto row = store.database.query("SELECT url, body FROM notices WHERE id = ? AND state = 'sending'", id);
    if (!row.next_row()) return;
    post.input = curl_option("url", row.view(0)) + curl_option("data-raw", row.view(1));
  }
  record_delivery(store, id, post.run(kLongestPost, Subprocess::IfSlow::Kill));
}

std::optional<Delivery> delivery_of(Store& store, std::int64_t id) {
  return read_delivery(store.database.query("SELECT state, error, queued_at FROM notices WHERE id = ?", id));
}

std::optional<Delivery> delivery_for_hit(Store& store, std::int64_t hit) {
  return read_delivery(
      store.database.query("SELECT state, error, queued_at FROM notices WHERE hit = ?", hit));
}

}  // namespace wi::breakpoints
