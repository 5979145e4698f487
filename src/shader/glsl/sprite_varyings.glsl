FX_VARYING vec2 fx_uv;
flat FX_VARYING vec4 fx_tint;
flat FX_VARYING vec4 fx_frame;   // Size, seed.
flat FX_VARYING vec4 fx_draw;    // Opacity, mip level, plainness, page.
flat FX_VARYING vec4 fx_format;  // Texels a pixel, then 1 for: nearest, straight alpha, sRGB format.
#if FX_ATLAS
flat FX_VARYING vec4 fx_stored_area;  // The centres of its first and last stored texels.
flat FX_VARYING vec4 fx_to_page;      // Offset and scale; x scales negatively when rotated.
#endif
#if FX_FIELDS
flat FX_VARYING vec4 fx_to_field;
#endif

#define fx_size fx_frame.xy
#define fx_seed fx_frame.zw
#define fx_page fx_draw.w
#define fx_pixel fx_format.x
#define fx_nearest fx_format.y
