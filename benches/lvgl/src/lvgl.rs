//! The little of LVGL that the scenes need.
//!
//! Every call is made on the one thread, and nothing that LVGL is given is ever freed: each
//! `SAFETY` note here rests on that.

use std::ffi::CString;
use std::sync::Once;

use lightvgl_sys::*;

pub const WIDTH: usize = 800;
pub const HEIGHT: usize = 480;

#[derive(Clone, Copy)]
pub enum Format {
    Rgb565,
    Xrgb8888,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rgb565 => "rgb565",
            Self::Xrgb8888 => "xrgb8888",
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::Rgb565 => 2,
            Self::Xrgb8888 => 4,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Mode {
    /// LVGL paints layer on layer in the framebuffer itself, and nothing is copied.
    Direct,
    /// It paints a quarter of the screen at most in a buffer, which is then copied.
    Partial,
}

pub struct Display {
    raw: *mut lv_display_t,
    format: Format,
    framebuffer: *mut u8,
}

impl Display {
    pub fn new(format: Format, mode: Mode) -> Self {
        static STARTED: Once = Once::new();
        let frame = WIDTH * HEIGHT * format.bytes();
        let allocate = |bytes: usize| vec![0u32; bytes / 4].leak().as_mut_ptr().cast::<u8>();
        let framebuffer = allocate(frame);
        let (buffer, bytes, render_mode) = match mode {
            Mode::Direct => (
                framebuffer,
                frame,
                lv_display_render_mode_t_LV_DISPLAY_RENDER_MODE_DIRECT,
            ),
            Mode::Partial => (
                allocate(frame / 4),
                frame / 4,
                lv_display_render_mode_t_LV_DISPLAY_RENDER_MODE_PARTIAL,
            ),
        };
        let color_format = match format {
            Format::Rgb565 => lv_color_format_t_LV_COLOR_FORMAT_RGB565,
            Format::Xrgb8888 => lv_color_format_t_LV_COLOR_FORMAT_XRGB8888,
        };
        // SAFETY: LVGL is started first, and `buffer` holds `bytes`.
        unsafe {
            STARTED.call_once(|| lv_init());
            let raw = lv_display_create(WIDTH as i32, HEIGHT as i32);
            lv_display_set_color_format(raw, color_format);
            lv_display_set_buffers(
                raw,
                buffer.cast(),
                std::ptr::null_mut(),
                bytes as u32,
                render_mode,
            );
            lv_display_set_user_data(raw, framebuffer.cast());
            lv_display_set_flush_cb(raw, Some(flush));
            Self {
                raw,
                format,
                framebuffer,
            }
        }
    }

    pub fn screen(&self, background: u32) -> Object {
        // SAFETY: an object with no parent is a screen of the default display.
        let screen = unsafe {
            lv_display_set_default(self.raw);
            Object(lv_obj_create(std::ptr::null_mut()))
        };
        screen.paint(0, background);
        screen
    }

    /// Draws all that has changed.
    pub fn refresh(&self) {
        // SAFETY: the display is alive.
        unsafe { lv_refr_now(self.raw) }
    }

    /// The framebuffer, three bytes a pixel.
    pub fn rgb(&self) -> Vec<u8> {
        let bytes = self.format.bytes();
        // SAFETY: that is its length, and LVGL writes to it only in `refresh`.
        let frame = unsafe { std::slice::from_raw_parts(self.framebuffer, WIDTH * HEIGHT * bytes) };
        let unpack = |pixel: &[u8]| match self.format {
            Format::Xrgb8888 => [pixel[2], pixel[1], pixel[0]],
            Format::Rgb565 => {
                let pixel = u16::from_le_bytes([pixel[0], pixel[1]]);
                [(11, 31), (5, 63), (0, 31)]
                    .map(|(shift, max)| ((pixel >> shift & max) * 255 / max) as u8)
            }
        };
        frame.chunks(bytes).flat_map(unpack).collect()
    }
}

unsafe extern "C" fn flush(display: *mut lv_display_t, area: *const lv_area_t, pixels: *mut u8) {
    // SAFETY: LVGL passes an area of the screen and, unless it drew in place, its packed rows.
    unsafe {
        let framebuffer = lv_display_get_user_data(display).cast::<u8>();
        if pixels != framebuffer {
            let bytes = usize::from(lv_color_format_get_size(lv_display_get_color_format(
                display,
            )));
            let lv_area_t { x1, y1, x2, y2 } = *area;
            let length = (x2 + 1 - x1) as usize * bytes;
            for (row, y) in (y1..=y2).enumerate() {
                let target = framebuffer.add((y as usize * WIDTH + x1 as usize) * bytes);
                target.copy_from_nonoverlapping(pixels.add(row * length), length);
            }
        }
        lv_display_flush_ready(display);
    }
}

#[derive(Clone, Copy)]
pub struct Object(*mut lv_obj_t);

impl Object {
    /// A rounded rectangle, placed from this object's corner.
    pub fn add_box(self, [x, y, w, h]: [i32; 4], radius: i32, color: u32) -> Object {
        // SAFETY: the parent is alive.
        let child = unsafe {
            let child = lv_obj_create(self.0);
            lv_obj_set_pos(child, x, y);
            lv_obj_set_size(child, w, h);
            Object(child)
        };
        child.paint(radius, color);
        child
    }

    /// A line of text, `down` from this object's centre.
    pub fn add_label(self, text: impl ToString, size: u32, color: u32, down: i32) {
        let text = CString::new(text.to_string()).expect("labels hold no NUL");
        let font = match size {
            ..=20 => &raw const lv_font_montserrat_18,
            21..=33 => &raw const lv_font_montserrat_30,
            34..=40 => &raw const lv_font_montserrat_36,
            41..=44 => &raw const lv_font_montserrat_40,
            45.. => &raw const lv_font_montserrat_48,
        };
        // SAFETY: the parent is alive, and the label copies its text.
        unsafe {
            let label = lv_label_create(self.0);
            lv_obj_set_style_text_font(label, font, 0);
            lv_obj_set_style_text_color(label, lv_color_hex(color), 0);
            lv_label_set_text(label, text.as_ptr());
            lv_obj_align(label, lv_align_t_LV_ALIGN_CENTER, 0, down);
        }
    }

    pub fn move_to(self, x: i32) {
        // SAFETY: the object is alive.
        unsafe { lv_obj_set_x(self.0, x) }
    }

    /// Puts a screen on its display.
    pub fn show(self) {
        // SAFETY: the object is alive.
        unsafe { lv_screen_load(self.0) }
    }

    fn paint(self, radius: i32, color: u32) {
        // SAFETY: the object is alive.
        unsafe {
            lv_obj_remove_flag(self.0, lv_obj_flag_t_LV_OBJ_FLAG_SCROLLABLE);
            lv_obj_set_style_radius(self.0, radius, 0);
            lv_obj_set_style_bg_color(self.0, lv_color_hex(color), 0);
            lv_obj_set_style_bg_opa(self.0, 255, 0);
        }
    }
}
