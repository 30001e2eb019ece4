#include "features/breakpoints/webhook.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/calendar.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/process/subprocess.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

constexpr std::chrono::seconds kLongestPost(20);
/// A sender that has recorded no outcome after this long is taken to have died.
constexpr std::int64_t kSenderPresumedDeadMs = 180'000;

/// Slack reads <…> as a mention or a link, and takes entities for those signs. Other services would show the
/// entities, so for them a zero-width space breaks up only what would call people.
std::string without_markup(std::string text, bool is_for_slack) {
  using Escape = std::pair<std::string_view, std::string_view>;
  const std::vector<Escape> escapes = is_for_slack
                                          ? std::vector<Escape>{{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}
                                          : std::vector<Escape>{{"<!", "<\u200B!"},
                                                                {"<@", "<\u200B@"},
                                                                {"<at ", "<\u200Bat "},
                                                                {"@everyone", "@\u200Beveryone"},
                                                                {"@here", "@\u200Bhere"}};
  for (const auto& [markup, plain] : escapes) {
    for (std::size_t at = text.find(markup); at != std::string::npos;
         at = text.find(markup, at + plain.size()))
      text.replace(at, markup.size(), plain);
  }
  return text;
}

/// The template is JSON with its placeholders inside strings, so each value is escaped as part of a string.
std::string filled_in(const BreakpointSettings& settings, const WebhookFields& fields) {
  std::string_view pattern = settings.webhook_template;
  const bool is_for_slack =
      pattern == kDefaultWebhookTemplate || settings.webhook.starts_with("https://hooks.slack.com/");
  std::string body;
  for (std::size_t open = pattern.find("{{"); open != std::string_view::npos; open = pattern.find("{{")) {
    const std::size_t close = pattern.find("}}", open);
    const std::string name(trim(pattern.substr(open + 2, close - open - 2)));
    const bool is_placeholder = close != std::string_view::npos &&
                                std::ranges::find(kWebhookPlaceholders, name) != kWebhookPlaceholders.end();
    body += pattern.substr(0, is_placeholder ? open : open + 1);
    pattern.remove_prefix(is_placeholder ? close + 2 : open + 1);
    if (!is_placeholder || !fields.contains(name)) continue;
    const std::string quoted = Json(without_markup(fields.at(name), is_for_slack)).text();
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

struct PostOutcome {
  std::optional<std::string> error;
  std::optional<std::chrono::seconds> retry_after;  ///< It is set if a later try may succeed.
};

/// Feishu, DingTalk, WeCom, Telegram and Slack's API refuse a message in the body of a 200.
std::optional<std::string> refusal_in(const std::string& body) {
  const auto answer = nests_deeper_than(body, limits::kJsonDepth)
                          ? nlohmann::json()
                          : nlohmann::json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (!answer.is_object()) return std::nullopt;
  bool is_refused = answer.contains("ok") && answer["ok"] == false;
  for (const char* key : {"code", "errcode", "StatusCode"})
    is_refused |= answer.contains(key) && answer[key].is_number() && answer[key] != 0 && answer[key] != 200;
  return is_refused ? std::optional("the service refused it: " + excerpt(body, 200)) : std::nullopt;
}

/// `headers` may begin with those of a proxy or of "100 Continue", so the last status counts.
PostOutcome judge_answer(std::string_view headers, const std::string& body) {
  constexpr std::size_t kLongestWaitSeconds = 30;
  std::size_t status = 0;
  std::size_t wait_seconds = 1;
  for (const std::string_view line : lines_of(headers)) {
    const std::vector<std::string_view> words = split(trim(line), ' ');
    if (words.size() < 2) continue;
    if (line.starts_with("HTTP/")) status = parse_count(words[1]).value_or(0);
    if (ascii_lowercase(words[0]) == "retry-after:") wait_seconds = parse_count(words[1]).value_or(1);
  }
  if (status / 100 == 2) return {refusal_in(body)};
  if (status / 100 == 3)
    return {fmt::format("the answer was {}, so the address has moved. Put the new one in the config file",
                        status)};
  PostOutcome outcome{
      fmt::format("the answer was {}{}{}", status, trim(body).empty() ? "" : ": ", excerpt(body, 200))};
  if ((status == 429 || status == 502 || status == 503) && wait_seconds <= kLongestWaitSeconds)
    outcome.retry_after = std::chrono::seconds(wait_seconds);
  return outcome;
}

PostOutcome post_once(const std::string& options) {
  constexpr std::size_t kAnswerBytes = 64 * limits::kKiB;
  const TemporaryFolder folder;
  const Subprocess post{
      .words = {"curl", "--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https",
                "--header", "Content-Type: application/json", "--max-filesize", "1000000", "--dump-header",
                folder.path() / "headers", "--output", folder.path() / "body", "--config", "-"},
      .input = options};
  if (std::optional<std::string> error = post.run(kLongestPost, Subprocess::IfSlow::Kill))
    return {std::move(error)};
  const auto read = [&](const char* name) {
    return status_of(folder.path() / name) ? InputFile(folder.path() / name).read_at(0, kAnswerBytes) : "";
  };
  return judge_answer(read("headers"), read("body"));
}

constexpr std::size_t kShortestUrlSecret = 8;

std::string_view path_in(std::string_view url) {
  return url.substr(std::min(url.find('/', url.find("//") + 2), url.size()));
}

std::string_view last_part_of(std::string_view url) {
  const std::string_view path = path_in(url);
  return path.substr(path.find_last_of("/=") + 1);
}

void record_delivery(Store& store, std::int64_t id, const std::optional<std::string>& error) {
  store.database.run("UPDATE notices SET body = '', state = ?, error = ? WHERE id = ?",
                     std::string(error ? "failed" : "sent"), error.value_or(""), id);
}

std::optional<Delivery> read_delivery(Database::Query row) {
  if (!row.next_row()) return std::nullopt;
  if (row.view(0) == "sending" && milliseconds_now() - row.integer(2) > kSenderPresumedDeadMs)
    return Delivery{"failed", "the process that was sending it has gone"};
  return Delivery{row.bytes(0), row.bytes(1)};
}

}  // namespace

std::int64_t queue_post(Store& store, WebhookFields fields, std::optional<std::int64_t> hit) {
  if (store.settings.webhook.empty()) return 0;
  Redactor redactor = store.settings.redactor();
  for (const auto& [name, text] : fields) redactor.learn(text);
  for (auto& [name, text] : fields) text = redactor.redacted(text);
  store.database.run("INSERT INTO notices VALUES (NULL, ?, ?, '', ?, 'sending', '')", hit, milliseconds_now(),
                     filled_in(store.settings, fields));
  return store.database.last_key();
}

void start_delivery(Store& store, std::int64_t id) {
  if (id == 0) return;
  const Subprocess sender{
      .words = {platform::executable_path(), "deliver", std::to_string(id), "--state-dir", store.folder},
      .input = store.settings.webhook};
  if (const std::optional<std::string> error = sender.run({}, Subprocess::IfSlow::LeaveRunning))
    record_delivery(store, id, error);
}

void deliver_post(Store& store, std::int64_t id, const std::string& url) {
  constexpr int kMaxTries = 3;
  std::string options;
  {
    auto row = store.database.query("SELECT body FROM notices WHERE id = ? AND state = 'sending'", id);
    if (!row.next_row()) return;
    options = curl_option("url", url) + curl_option("data-raw", row.view(0));
  }
  PostOutcome outcome = post_once(options);
  for (int tries = 1; outcome.retry_after && tries < kMaxTries; ++tries) {
    std::this_thread::sleep_for(*outcome.retry_after);
    outcome = post_once(options);
  }
  // A service may repeat the secret part of the URL in its refusal.
  Redactor redactor;
  for (const std::string_view part : {std::string_view(url), path_in(url), last_part_of(url)}) {
    if (part.size() >= kShortestUrlSecret) redactor.add_known("token", part);
  }
  record_delivery(store, id, outcome.error ? std::optional(redactor.redacted(*outcome.error)) : std::nullopt);
}

std::optional<Delivery> delivery_of(Store& store, std::int64_t id) {
  return read_delivery(store.database.query("SELECT state, error, queued_at FROM notices WHERE id = ?", id));
}

std::optional<Delivery> delivery_for_hit(Store& store, std::int64_t hit) {
  return read_delivery(
      store.database.query("SELECT state, error, queued_at FROM notices WHERE hit = ?", hit));
}

}  // namespace wi::breakpoints
