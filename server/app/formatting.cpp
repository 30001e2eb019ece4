#include "app/formatting.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <vector>

#include "base/calendar.h"
#include "config/built_in_prices.h"

namespace wi {

std::string with_separators(std::int64_t number) {
  return fmt::to_string(fmt::group_digits(number));
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_separators(count), noun, count == 1 ? "" : "s");
}

std::string compact_count(std::int64_t count) {
  auto amount = static_cast<double>(count);
  for (const char* unit : {"", "K", "M", "B"}) {
    if (amount < 999.5) return fmt::format("{:.3g}{}", amount, unit);
    amount /= 1000;
  }
  return fmt::format("{:.0f}T", amount);
}

std::string size_text(std::uint64_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const std::string_view unit : {"B", "KB", "MB", "GB"}) {
    if (amount < 999.5) return fmt::format("{:.{}f} {}", amount, amount < 9.95 && unit != "B" ? 1 : 0, unit);
    amount /= 1024;
  }
  return fmt::format("{:.1f} TB", amount);
}

std::string disk_usage_text(const DiskUsage& disk_usage) {
  return fmt::format("{} ({})", counted(static_cast<std::int64_t>(disk_usage.files), "file"),
                     size_text(disk_usage.bytes));
}

std::string duration_text(std::int64_t milliseconds) {
  const std::int64_t seconds = (milliseconds + 500) / 1000;
  if (milliseconds < 1000) return fmt::format("{} ms", milliseconds);
  if (seconds < 60) return fmt::format("{:.1f} s", static_cast<double>(milliseconds) / 1000);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
}

std::string amount_text(double dollars, const Currency& currency, int decimals) {
  static const std::map<std::string, std::string> symbols{
      {"USD", "$"}, {"CNY", "¥"}, {"EUR", "€"}, {"GBP", "£"}};
  const auto symbol = symbols.find(currency.code);
  return fmt::format("{}{:.{}f}", symbol != symbols.end() ? symbol->second : currency.code + ' ',
                     dollars * currency.per_dollar, decimals);
}

std::string dollars_text(std::optional<double> dollars, const Currency& currency) {
  if (!dollars) return "unpriced";
  const double amount = *dollars * currency.per_dollar;
  if (amount == 0) return amount_text(0, currency, 0);
  if (amount < 0.00005) return '<' + amount_text(0.0001 / currency.per_dollar, currency, 4);
  return "≈" + amount_text(*dollars, currency, amount < 1 ? 4 : 2);
}

std::string bill_text(const Bill& bill, const Currency& currency) {
  return dollars_text(bill.dollars(), currency) + (bill.dollars() && bill.unpriced_calls > 0 ? "+" : "");
}

std::string exchange_rate_line(const Currency& currency) {
  if (currency == Currency{}) return "";
  return fmt::format("Amounts are in {}, at {} to the US dollar.\n", currency.code, currency.per_dollar);
}

std::string price_age_text(const PriceBook& prices) {
  constexpr std::int64_t kStaleDays = 30;
  const std::int64_t age = prices.age_in_days();
  const std::string download = prices.downloaded_at == 0
                                   ? ""
                                   : fmt::format(", and updated on {} from {}",
                                                 local_day(prices.downloaded_at), prices.downloaded_from);
  return fmt::format("The price table is {} old: made on {}{}.{}", counted(age, "day"),
                     built_in_prices().sources.back().date, download,
                     age > kStaleDays ? " `prices update` brings it up to date." : "");
}

std::string models_text(const std::set<std::string>& models) {
  std::vector<std::string> names(models.begin(), models.end());
  std::ranges::replace(names, "", "an unnamed model");
  return fmt::to_string(fmt::join(names, ", "));
}

std::string title_of(const Session& session) {
  const AboutFold& about = session.summary.about;
  for (const std::optional<std::string>& title : {about.title, about.first_prompt}) {
    if (title && !title->empty()) return *title;
  }
  return "Untitled session";
}

std::string subagent_label(const Session& subagent) {
  return subagent.summary.about.subagent_name.value_or(title_of(subagent));
}

std::string call_text(const ToolUse& call) {
  return call.subject.empty() ? call.name : call.name + ": " + call.subject;
}

}  // namespace wi
