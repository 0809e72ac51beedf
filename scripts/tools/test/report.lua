--- Results as one HTML page that holds its own pictures.
local text = require("tools.test.text")

local markup = text.markup

local CONTROLS = '<div class="controls"><button>pause</button><div class="strip"></div>'
  .. "<output></output></div>"

local DIGITS = {}
for digit in ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch "." do
  DIGITS[#DIGITS + 1] = digit
end

---@param group string One to three bytes.
---@return string
local function base64_group(group)
  local bits = (">I3"):unpack(group .. "\0\0")
  local digits = DIGITS[(bits >> 18) + 1]
    .. DIGITS[(bits >> 12 & 63) + 1]
    .. DIGITS[(bits >> 6 & 63) + 1]
    .. DIGITS[(bits & 63) + 1]
  return #group == 3 and digits or digits:sub(1, #group + 1) .. ("="):rep(3 - #group)
end

---@param png string
---@param label string
---@return string
local function image(png, label)
  coroutine.yield() -- encoding many pictures in one go would reach the time limit
  local data = png:gsub("..?.?", base64_group)
  return ('<img alt="%s" src="data:image/png;base64,%s">'):format(markup(label), data)
end

---@param content? string
---@param caption string
---@return string
local function figure(content, caption)
  if not content then return "" end
  return ("<figure>%s<figcaption>%s</figcaption></figure>"):format(content, markup(caption))
end

---Sheets of frames, which the page's script plays in step.
---@param snapshot test.Snapshot
---@param captions string[][] Pairs of a picture's kind and its caption.
---@param controls boolean
---@return string
local function player(snapshot, captions, controls)
  local motion, screens = assert(snapshot.motion), {}
  for i, pair in ipairs(captions) do
    local png = snapshot.pictures[pair[1]]
    local style = ("aspect-ratio: %d / %d"):format(motion.width, motion.height)
    screens[i] = figure(
      png and ('<div class="screen" style="%s">%s</div>'):format(style, image(png, pair[1])),
      pair[2]
    )
  end
  local data = {
    frames = motion.frames,
    columns = motion.columns,
    fps = motion.fps,
    start = motion.start,
    bad = table.concat(motion.bad, " "),
  }
  local attributes = ('class="motion" style="--columns: %d"'):format(motion.columns)
  for name, value in pairs(data) do
    attributes = ('%s data-%s="%s"'):format(attributes, name, value)
  end
  local format = '<div %s><div class="screens">%s</div>%s</div>'
  return format:format(attributes, table.concat(screens), controls and CONTROLS or "")
end

---@param snapshot test.Snapshot
---@return string
local function mismatch(snapshot)
  if snapshot.motion and snapshot.outcome ~= "resized" then
    return player(
      snapshot,
      { { "expected", "Expected" }, { "actual", "Actual" }, { "heat", "Difference" } },
      true
    )
  end
  local pictures = {}
  for name, png in pairs(snapshot.pictures) do
    pictures[name] = image(png, name)
  end
  local wipe = pictures.heat
    and ('<div class="wipe">%s%s</div><input type="range" aria-label="wipe">'):format(
      pictures.expected,
      pictures.actual
    )
  return ('<div class="pictures">%s%s%s%s</div>'):format(
    figure(pictures.expected, "Expected"),
    figure(pictures.actual, "Actual"),
    figure(wipe, "Expected on the left, actual on the right"),
    figure(pictures.heat, "Difference: red to yellow counts, blue is excused")
  )
end

---@param file test.File
---@param result test.Result
---@return string
local function failure(file, result)
  local parts = {
    ("<article><h3>%s</h3><p>%s</p>"):format(markup(result.name), markup(file.path)),
    ("<pre>%s</pre>"):format(markup(text.failure(result))),
  }
  for _, snapshot in ipairs(result.snapshots) do
    if snapshot.pictures.actual then parts[#parts + 1] = mismatch(snapshot) end
  end
  return table.concat(parts, "\n") .. "</article>"
end

---@param result test.Result
---@return string
local function list_item(result)
  local thumbnails = {}
  for _, snapshot in ipairs(result.snapshots) do
    local png = not snapshot.pictures.actual and snapshot.pictures.expected
    if png then
      local caption = ("%s (%s)"):format(snapshot.name, snapshot.outcome)
      thumbnails[#thumbnails + 1] = snapshot.motion
          and player(snapshot, { { "expected", caption } }, false)
        or figure(image(png, snapshot.name), caption)
    end
  end
  return ('<li>%s %s <small>%.2f s</small><div class="thumbnails">%s</div></li>'):format(
    result.message and '<b class="failed">✗</b>'
      or result.skipped and "<b>–</b>"
      or '<b class="passed">✓</b>',
    markup(result.name .. (result.skipped and (" (skipped: %s)"):format(result.skipped) or "")),
    result.seconds,
    table.concat(thumbnails)
  )
end

---@param files test.File[]
---@param summary string
---@param renderer string
---@return string
return function(files, summary, renderer)
  local failures, lists = {}, {}
  for _, file in ipairs(files) do
    local items = {}
    for _, result in ipairs(file.results) do
      if result.message then failures[#failures + 1] = failure(file, result) end
      items[#items + 1] = list_item(result)
    end
    if #items > 0 then
      lists[#lists + 1] = ("<h2>%s</h2><ul>%s</ul>"):format(markup(file.path), table.concat(items))
    end
  end
  local body = ('<h1 class="%s">%s</h1><p>rainbox test, on %s</p>\n%s\n%s'):format(
    #failures == 0 and #lists > 0 and "passed" or "failed",
    summary,
    markup(renderer),
    table.concat(failures, "\n"),
    table.concat(lists, "\n")
  )
  return (fx.read("tools/test/report.html"):gsub("{{(%a+)}}", { summary = summary, body = body }))
end
