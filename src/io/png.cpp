#include "io/png.hpp"

#include <spng.h>

#include "core/try.hpp"
#include "io/output.hpp"

namespace actorfx::detail {

PngEncoder::PngEncoder(Size size, int channels, Sink sink)
    : png_(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free),
      sink_(std::move(sink)),
      row_bytes_(static_cast<std::size_t>(size.width) * channels) {
  const auto write = [](spng_ctx* /*png*/, void* user, void* data, std::size_t length) {
    (*static_cast<Sink*>(user))({static_cast<const char*>(data), length});
    return 0;
  };
  spng_set_png_stream(png_.get(), write, &sink_);
  spng_ihdr header{
      .width = static_cast<std::uint32_t>(size.width),
      .height = static_cast<std::uint32_t>(size.height),
      .bit_depth = 8,
      .color_type = static_cast<std::uint8_t>(channels == 1 ? SPNG_COLOR_TYPE_GRAYSCALE
                                                            : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA)};
  spng_set_ihdr(png_.get(), &header);
  fault_ = spng_encode_image(png_.get(), nullptr, 0, SPNG_FMT_PNG,
                             SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
}

Status PngEncoder::add_rows(std::span<const std::uint8_t> pixels) {
  for (std::size_t at = 0; fault_ == 0 && at < pixels.size(); at += row_bytes_) {
    fault_ = spng_encode_row(png_.get(), &pixels[at], row_bytes_);
  }
  if (fault_ != 0 && fault_ != SPNG_EOI) {
    return Error{"", 0, std::string("a PNG cannot be encoded: ") + spng_strerror(fault_),
                 "Try a smaller size"};
  }
  return {};
}

Result<std::string> encode_png(Size size, int channels, std::span<const std::uint8_t> pixels) {
  std::string file;
  PngEncoder encoder(size, channels, [&file](std::string_view bytes) { file += bytes; });
  ACTORFX_TRY(encoder.add_rows(pixels));
  return file;
}

Result<std::string> encode_png(const Image& image) {
  return encode_png({image.width, image.height}, 4, image.pixels);
}

Status write_png(const std::string& path, const Image& image) {
  ACTORFX_TAKE(const std::string bytes, encode_png(image));
  OutputSet output;
  ACTORFX_TRY(output.add(path, bytes));
  return output.commit();
}

}  // namespace actorfx::detail
