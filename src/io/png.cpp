#include "io/png.hpp"

#include <spng.h>

#include <array>
#include <vector>

#include "core/try.hpp"
#include "io/output.hpp"

namespace actorfx::detail {
namespace {

constexpr std::string_view note_keyword = "actorfx";

}  // namespace

PngEncoder::PngEncoder(Size size, int channels, Sink sink, PngOptions options)
    : png_(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free),
      sink_(std::move(sink)),
      note_(std::move(options.note)),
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
  if (options.quick) {
    spng_set_option(png_.get(), SPNG_IMG_COMPRESSION_LEVEL, 2);
    spng_set_option(png_.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
  }
  // libspng keeps these addresses, and reads them within spng_encode_image.
  std::array<char, 1> none{};
  spng_text text{.type = SPNG_ITXT,
                 .length = note_.size(),
                 .text = note_.data(),
                 .language_tag = none.data(),
                 .translated_keyword = none.data()};
  if (!note_.empty()) {
    note_keyword.copy(text.keyword, note_keyword.size());
    spng_set_text(png_.get(), &text, 1);
  }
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

Result<std::string> encode_png(Size size, int channels, std::span<const std::uint8_t> pixels,
                               const PngOptions& options) {
  std::string file;
  PngEncoder encoder(
      size, channels, [&file](std::string_view bytes) { file += bytes; }, options);
  ACTORFX_TRY(encoder.add_rows(pixels));
  return file;
}

Result<std::string> encode_png(const Image& image, const PngOptions& options) {
  return encode_png({image.width, image.height}, 4, image.pixels, options);
}

std::string png_note(std::string_view file) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
  std::uint32_t count = 0;
  if (!file.ends_with("IEND\xae\x42\x60\x82") ||
      spng_set_png_buffer(png.get(), file.data(), file.size()) != 0 ||
      spng_set_chunk_limits(png.get(), file.size(), 2 * file.size() + 4096) != 0 ||
      spng_decode_chunks(png.get()) != 0 || spng_get_text(png.get(), nullptr, &count) != 0) {
    return {};
  }
  std::vector<spng_text> texts(count);
  spng_get_text(png.get(), texts.data(), &count);
  for (const spng_text& text : texts) {
    if (text.keyword == note_keyword && text.text != nullptr) {
      return text.text;
    }
  }
  return {};
}

Status write_png(const std::string& path, const Image& image) {
  ACTORFX_TAKE(const std::string bytes, encode_png(image));
  OutputSet output;
  ACTORFX_TRY(output.add(path, bytes));
  return output.commit();
}

}  // namespace actorfx::detail
