#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "actorfx/core/image.hpp"
#include "actorfx/core/result.hpp"
#include "actorfx/gl/device.hpp"
#include "actorfx/material/parse.hpp"

// The C++ end of web/src/bridge/module.ts. Arguments arrive as a run of doubles, in which a string
// or a typed array is an address and a length. Results and errors leave through imports.

#ifdef __wasm__
#define ACTORFX_WASM_IMPORT(from, name) __attribute__((import_module(from), import_name(name)))
#define ACTORFX_WASM_EXPORT(name) __attribute__((export_name(name)))
#else
#define ACTORFX_WASM_IMPORT(from, name)
#define ACTORFX_WASM_EXPORT(name)
#endif

/// Begins a function that script calls by this name. Its body reads `in` and returns a Status.
#define ACTORFX_EXPORT(name)                                             \
  static Status name(Arguments& in);                                     \
  ACTORFX_WASM_EXPORT(#name) void name##_export(const double* numbers) { \
    Arguments in(numbers);                                               \
    if (const Status status = name(in); !status) {                       \
      fail(status.error());                                              \
    }                                                                    \
  }                                                                      \
  static Status name([[maybe_unused]] Arguments& in)

namespace actorfx::web {

/// An Actor, Texture or Mesh in one double: the index above the 32 bits of the generation.
inline constexpr double handle_stride = 4294967296.0;
inline constexpr std::size_t max_handles = std::size_t{1} << 21U;

template <class Handle>
double pack_handle(Handle handle) {
  return handle.index * handle_stride + handle.generation;
}

/// A number that is no handle gives one that is refused.
template <class Handle>
Handle unpack_handle(double number) {
  if (!(number >= 0 && number < max_handles * handle_stride)) {
    return {UINT32_MAX, UINT32_MAX};
  }
  const auto bits = static_cast<std::uint64_t>(number);
  return {static_cast<std::uint32_t>(bits >> 32U), static_cast<std::uint32_t>(bits)};
}

/// Each call takes the next argument. Read them in separate statements or inside braces: the order
/// of a function's arguments is not fixed. Text and arrays last until the export returns.
class Arguments {
 public:
  explicit Arguments(const double* numbers) : next_(numbers) {}

  double number() { return *next_++; }
  float real() { return static_cast<float>(number()); }
  bool flag() { return number() != 0; }
  /// Clamped to 53 bits; NaN gives the lowest.
  std::int64_t wide();
  /// Clamped to 30 bits, so that sums do not overflow; NaN gives the lowest.
  int integer();
  std::uint32_t unsigned_integer() { return static_cast<std::uint32_t>(wide()); }
  Vec2 vec2() { return {real(), real()}; }
  Vec3 vec3() { return {real(), real(), real()}; }
  Color color() { return {real(), real(), real(), real()}; }
  Size size() { return {integer(), integer()}; }
  Filter filter() { return flag() ? Filter::nearest : Filter::linear; }
  Mat4 mat4();
  Image image();
  std::string_view text();

  /// A flag and, if it is set, a value that replaces `target`.
  template <class T, class Read>
  void optional(T& target, Read read) {
    if (flag()) {
      target = (this->*read)();
    }
  }
  /// The members that SpritePass and MeshPass share.
  template <class Pass>
  Pass pass() {
    return {.size = size(),
            .encoding = flag() ? Encoding::linear : Encoding::srgb,
            .hdr = flag(),
            .host_clipping = flag(),
            .view = std::string(text())};
  }
  template <class Handle>
  Handle handle() {
    return unpack_handle<Handle>(number());
  }
  template <class T>
  std::span<const T> array() {
    const auto* first = static_cast<const T*>(address());
    return {first, unsigned_integer()};
  }
  /// What put_object gave out.
  template <class T>
  T& object() {
    return *static_cast<T*>(address());
  }
  template <class T>
  Status destroy() {
    delete &object<T>();
    return {};
  }

 private:
  void* address();
  const double* next_;
};

// Each of these appends to the call's results.

ACTORFX_WASM_IMPORT("host", "number") void put_number(double number);
void put_flag(bool flag);
void put_text(std::string_view text);
void put_bytes(const void* bytes, std::size_t count);
/// Four results: file, line, cause and cure.
void put_error(const Error& error);
/// Three results: width, height and pixels.
void put_image(const Image& image);

template <class Handle>
Status put_handle(const Result<Handle>& handle) {
  if (!handle) {
    return handle.error();
  }
  put_number(pack_handle(*handle));
  return {};
}

/// Script owns it from now on, until it calls an export that destroys it.
template <class T>
Status put_object(std::unique_ptr<T> object) {
  put_number(static_cast<double>(reinterpret_cast<std::uintptr_t>(object.release())));
  return {};
}

/// Makes the call throw this error in script.
void fail(const Error& error);

/// Only the editor answers the last three: see dropped-files.ts.
enum class HostRequest { text, image, decode, list, xml, pictures };
Result<Arguments> ask_host(HostRequest request, const std::string& path,
                           std::string_view bytes = {});

/// Reads through the callbacks that script passed with the current call.
FileReader host_files();
Result<Image> host_decode(std::string_view bytes, const std::string& name);
/// Draws into whichever WebGL2 context script passes with each call.
Result<Device> create_webgl_device(bool restore_state);

}  // namespace actorfx::web
