#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "actorfx/core/image.hpp"
#include "actorfx/core/result.hpp"

struct spng_ctx;

namespace actorfx::detail {

struct PngOptions {
  /// Several times faster, and a little larger. For pictures that an engine will pack again.
  bool quick = false;
  std::string note;  ///< UTF-8, kept in the file for png_note.
};

/// Encodes a PNG as its rows arrive, so that the whole image need never be in memory.
class PngEncoder {
 public:
  using Sink = std::function<void(std::string_view bytes)>;

  /// `channels` is 1 for grey or 4 for RGBA.
  PngEncoder(Size size, int channels, Sink sink, PngOptions options = {});
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;

  /// Whole rows, from the top. The last one completes the file.
  Status add_rows(std::span<const std::uint8_t> pixels);

 private:
  std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png_;
  Sink sink_;
  std::string note_;
  std::size_t row_bytes_;
  int fault_ = 0;
};

/// The bytes of a PNG file. `channels` is 1 for grey or 4 for RGBA.
Result<std::string> encode_png(Size size, int channels, std::span<const std::uint8_t> pixels,
                               const PngOptions& options = {});
Result<std::string> encode_png(const Image& image, const PngOptions& options = {});
/// The note of a PNG file that we wrote. Empty for any other bytes, and for a file cut short.
std::string png_note(std::string_view file);
/// Replaces the file only once all of it is written.
Status write_png(const std::string& path, const Image& image);

}  // namespace actorfx::detail
