#include "http/assets.h"

#include "base/embedded.h"

namespace wi::http {
namespace {

const char* content_type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return name.ends_with(".json") ? "application/json; charset=utf-8" : "application/octet-stream";
}

}  // namespace

std::optional<Response> asset(std::string_view name) {
  const std::optional<std::string_view> content = embedded_file(name);
  if (!content) return std::nullopt;
  return Response{.content_type = content_type_of(name), .body = std::string(*content)};
}

}  // namespace wi::http
