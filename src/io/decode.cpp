#include "io/decode.hpp"

#include <spng.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

#include "core/limits.hpp"
#include "core/try.hpp"
#include "io/codecs.hpp"

namespace actorfx::detail {

Error undecodable(std::string_view file, const std::string& format, const std::string& reason) {
  return {std::string(file), 0, "this " + format + " cannot be decoded: " + reason,
          "Save it again from its source, as an RGB or RGBA PNG"};
}

Result<Image> blank_image(std::int64_t width, std::int64_t height, std::string_view file) {
  if (width < 1 || height < 1 || width > max_image_side || height > max_image_side) {
    return Error{std::string(file), 0,
                 "the image is " + std::to_string(width) + "x" + std::to_string(height) +
                     " pixels, and a side may have 1 to 16384",
                 "Scale it or split it"};
  }
  return Image{static_cast<int>(width), static_cast<int>(height),
               std::vector<std::uint8_t>(static_cast<std::size_t>(width * height * 4))};
}

Result<Image> decode_png(std::string_view bytes, std::string_view file, bool check_sums) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
  if (!check_sums) {
    spng_set_crc_action(png.get(), SPNG_CRC_USE, SPNG_CRC_USE);
  }
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  if (const int fault = spng_get_ihdr(png.get(), &header); fault != 0) {
    return undecodable(file, "PNG", spng_strerror(fault));
  }
  ACTORFX_TAKE(Image image, blank_image(header.width, header.height, file));
  if (const int fault = spng_decode_image(png.get(), image.pixels.data(), image.pixels.size(),
                                          SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
      fault != 0) {
    return undecodable(file, "PNG", spng_strerror(fault));
  }
  return image;
}

namespace {

Result<Image> decode_jpeg(std::string_view bytes, std::string_view file) {
  const std::unique_ptr<void, int (*)(tjhandle)> jpeg(tjInitDecompress(), tjDestroy);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int sampling = 0;
  int space = 0;
  // This also fails on unusual chroma sampling, which decodes all the same.
  tjDecompressHeader3(jpeg.get(), data, bytes.size(), &width, &height, &sampling, &space);
  if (width == 0) {
    return undecodable(file, "JPEG", "its header is damaged");
  }
  ACTORFX_TAKE(Image image, blank_image(width, height, file));
  if (tjDecompress2(jpeg.get(), data, bytes.size(), image.pixels.data(), width, 0, height,
                    TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) != 0) {
    return undecodable(file, "JPEG", tjGetErrorStr2(jpeg.get()));
  }
  return image;
}

Result<Image> decode_webp(std::string_view bytes, std::string_view file) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data, bytes.size(), &width, &height) == 0) {
    return undecodable(file, "WebP", "its header is damaged");
  }
  ACTORFX_TAKE(Image image, blank_image(width, height, file));
  if (WebPDecodeRGBAInto(data, bytes.size(), image.pixels.data(), image.pixels.size(), width * 4) ==
      nullptr) {
    return undecodable(file, "WebP", "it is damaged");
  }
  return image;
}

}  // namespace

Result<Image> decode_image(std::string_view bytes, std::string_view file) {
  if (bytes.starts_with("\x89PNG")) {
    return decode_png(bytes, file);
  }
  if (bytes.starts_with("\xff\xd8")) {
    return decode_jpeg(bytes, file);
  }
  if (bytes.starts_with("GIF8") || is_animated_webp(bytes)) {
    ACTORFX_TAKE(Pictures pictures, decode_pictures(bytes, file));
    if (pictures.frames.size() > 1) {
      return Error{std::string(file), 0, "it is animated, and only a sprite can be",
                   "Save one frame of it as PNG"};
    }
    return std::move(pictures.frames.front());
  }
  if (bytes.starts_with("RIFF")) {
    return decode_webp(bytes, file);
  }
  return Error{std::string(file), 0,
               bytes.empty() ? "the file is empty" : "it is not a PNG, JPEG, WebP or GIF image",
               "Export the picture as PNG"};
}

Result<Pictures> decode_pictures(std::string_view bytes, std::string_view file) {
  if (bytes.starts_with("GIF8")) {
    return decode_gif(bytes, file);
  }
  if (is_animated_webp(bytes)) {
    return decode_animated_webp(bytes, file);
  }
  if (is_animated_png(bytes)) {
    return decode_animated_png(bytes, file);
  }
  Pictures still;
  ACTORFX_TAKE(still.frames.emplace_back(), decode_image(bytes, file));
  return still;
}

}  // namespace actorfx::detail
