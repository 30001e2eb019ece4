#include <array>
#include <utility>

#include "features/share/export.h"
#include "features/share/feature.h"
#include "features/share/hidden_values.h"

namespace wi::share {
namespace {

Response get_export(const RouteInput& input) {
  constexpr auto kTypes = std::to_array<std::string_view>({"text/markdown", "application/json", "text/html"});
  const ExportOptions options(input.parameters);
  SessionFamily family = input.service.history()->family(input.id(), options.read_options());
  const std::string file_name = export_file_name(family.session, options.format);
  std::string body;
  write_export(input.service, std::move(family), options, [&](std::string_view text) { body += text; });
  return Response::download(
      std::string(kTypes.at(static_cast<std::size_t>(options.format))) + "; charset=utf-8", file_name,
      std::move(body));
}

Response get_export_preview(const RouteInput& input) {
  ExportOptions options(input.parameters);
  options.is_redacted = true;
  const Page page = input.parameters.page();
  SessionFamily family = input.service.history()->family(input.id(), options.read_options());
  return Response::json(hidden_values_json(read_transcript(input.service, std::move(family), options), page));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/sessions/{id}/export", get_export, MemoryUse::Large},
      {"GET", "/api/v1/sessions/{id}/export-preview", get_export_preview, MemoryUse::Large},
  };
}

}  // namespace wi::share
