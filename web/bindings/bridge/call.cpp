#include "bridge/call.hpp"

#include <algorithm>
#include <cmath>

#include "core/try.hpp"

namespace actorfx::web {

ACTORFX_WASM_IMPORT("host", "text") void host_text(const char* text, std::size_t length);
ACTORFX_WASM_IMPORT("host", "bytes") void host_bytes(const void* bytes, std::size_t count);
/// The last four results are an error.
ACTORFX_WASM_IMPORT("host", "fail") void host_fail();
/// Returns arguments: 1 and the content, or 0, a cause and a cure.
ACTORFX_WASM_IMPORT("host", "read")
const double* host_read(int request, const char* path, std::size_t length, const char* bytes,
                        std::size_t count);

namespace {

double clamp_to(double number, double limit) {
  return std::isnan(number) ? -limit : std::clamp(number, -limit, limit);
}

}  // namespace

Result<Arguments> ask_host(HostRequest request, const std::string& path, std::string_view bytes) {
  Arguments in(
      host_read(static_cast<int>(request), path.data(), path.size(), bytes.data(), bytes.size()));
  if (!in.flag()) {
    return Error{path, 0, std::string(in.text()), std::string(in.text())};
  }
  return in;
}

std::int64_t Arguments::wide() { return static_cast<std::int64_t>(clamp_to(number(), 0x1p53)); }

int Arguments::integer() { return static_cast<int>(clamp_to(number(), 0x1p29)); }

Mat4 Arguments::mat4() {
  Mat4 matrix{};
  for (float& element : matrix) {
    element = real();
  }
  return matrix;
}

Image Arguments::image() {
  const Size extent = size();
  const auto pixels = array<std::uint8_t>();
  return {extent.width, extent.height, {pixels.begin(), pixels.end()}};
}

std::string_view Arguments::text() {
  const auto letters = array<char>();
  return {letters.data(), letters.size()};
}

void* Arguments::address() {
  return reinterpret_cast<void*>(static_cast<std::uintptr_t>(number()));
}

void put_flag(bool flag) { put_number(flag ? 1 : 0); }

void put_text(std::string_view text) { host_text(text.data(), text.size()); }

void put_bytes(const void* bytes, std::size_t count) { host_bytes(bytes, count); }

void put_error(const Error& error) {
  put_text(error.file);
  put_number(error.line);
  put_text(error.cause);
  put_text(error.cure);
}

void put_image(const Image& image) {
  put_number(image.width);
  put_number(image.height);
  put_bytes(image.pixels.data(), image.pixels.size());
}

void fail(const Error& error) {
  put_error(error);
  host_fail();
}

FileReader host_files() {
  return {.text = [](const std::string& path) -> Result<std::string> {
            ACTORFX_TAKE(Arguments in, ask_host(HostRequest::text, path));
            return std::string(in.text());
          },
          .image = [](const std::string& path) -> Result<Image> {
            ACTORFX_TAKE(Arguments in, ask_host(HostRequest::image, path));
            return in.image();
          }};
}

Result<Image> host_decode(std::string_view bytes, const std::string& name) {
  ACTORFX_TAKE(Arguments in, ask_host(HostRequest::decode, name, bytes));
  return in.image();
}

}  // namespace actorfx::web
