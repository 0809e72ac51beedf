--- `rainbox test`: finds tests, has each run in a Lua state of its own, and reports.
--- It runs as a coroutine, and yields often, so that the time limit is never about a whole suite.
local excerpts = require("tools.test.excerpts")
local junit = require("tools.test.junit")
local report = require("tools.test.report")
local text = require("tools.test.text")
local workers = require("tools.test.workers")

---@class test.RunnerHost
---@field paths string[]
---@field filter? string
---@field junit? string
---@field report? string
---@field update boolean
---@field watch boolean
---@field color boolean
---@field renderer string
---@field jobs integer
---@field job? string In a worker, the one file to run.
---@field start_worker fun(slot: integer, path: string): boolean
---@field poll_worker fun(slot: integer): test.WorkerEnd? Nil while it runs.
---@field echo fun(output: string, errors: string)
---@field hand_back fun(file: test.File) From a worker.
---@field list fun(folder: string): table<string, "file"|"folder">? Nil if it is no folder.
---@field stamp fun(path: string): string Changes when the file does.
---@field snapshot_folder fun(test_path: string): string
---@field read fun(path: string): string?
---@field save fun(path: string, contents: string): string? An error message.
---@field complain fun(message: string)
---@field run fun(path: string, index: integer, settled: string[], source?: string): test.Result Index 0 only lists.

---@class test.Snapshot
---@field name string
---@field outcome "matched"|"partial"|"updated"|"missing"|"resized"|"different"
---@field paths { expected: string, actual: string?, heat: string? }
---@field pictures table<string, string> The files at `paths`, if there is to be a report.
---@field motion? { frames: integer, columns: integer, width: integer, height: integer, start: number, fps: number, bad: integer[] }

---@class test.Result
---@field name string
---@field index? integer Among its file's tests.
---@field message? string Why it failed.
---@field traceback? string
---@field source? string The code of a failed `t:ok`.
---@field skipped? string The reason.
---@field printed string
---@field warned string
---@field seconds number
---@field stamps table<string, string> Of the files that it read or missed.
---@field stale boolean One of them changed while it ran.
---@field snapshots test.Snapshot[]
---@field tests? test.Declared[] Of a listing.

---@class test.File
---@field path string
---@field listing? test.Result
---@field results test.Result[]

local POLL_S = 0.25

---@type test.RunnerHost
local host = ...

local function say(format, ...)
  print(text.printable(format:format(...)))
end

---@param passed boolean
---@param label string
---@return string
local function tint(passed, label)
  return host.color and ("\27[%dm%s\27[0m"):format(passed and 32 or 31, label) or label
end

---@param folder string
---@param name string
---@return string
local function join(folder, name)
  return folder == "." and name or folder:gsub("/*$", "/", 1) .. name
end

---@return string[]
local function find_test_files()
  local found, seen = {}, {}
  local function visit(path, entries)
    if seen[path] then return end
    seen[path] = true
    if not entries then found[#found + 1] = path end
    for name, kind in pairs(entries or {}) do
      local inner = join(path, name)
      if kind == "folder" then
        coroutine.yield()
        visit(inner, host.list(inner) or {})
      elseif name:lower():match "_test%.lua$" then
        visit(inner)
      end
    end
  end
  for _, path in ipairs(host.paths) do
    visit(path:match "^%./+(.+)" or path, host.list(path))
  end
  return found
end

---@param result test.Result
---@return boolean
local function is_stale(result)
  for path, stamp in pairs(result.stamps) do
    if host.stamp(path) ~= stamp then return true end
  end
  return result.stale
end

---@param results test.Result[]
---@return test.Snapshot[]
local function snapshots_of(results)
  local all = {}
  for _, result in ipairs(results) do
    table.move(result.snapshots, 1, #result.snapshots, #all + 1, all)
  end
  return all
end

---Only for `t:ok`, whose message says nothing of what was checked.
---@param message string
---@return string?
local function source_of(message)
  local path, line = message:match "^([^\n]-):(%d+): [^\n]-expected a true value, got "
  local source = path and host.read(path)
  return source and text.statement(source, math.tointeger(line) or 0)
end

---@param result test.Result
---@param name string
---@param where string Stands in if the message does not name its own place.
---@return test.Result
local function announce(result, name, where)
  result.name = name
  if result.message and not result.message:match "^[^\n]-:%d+:" then
    result.message = where .. result.message
  end
  local passed = not result.message
  result.source = result.message and source_of(result.message)
  if result.skipped then
    say("  skip %s (%s)", name, result.skipped)
  else
    print("  " .. tint(passed, passed and "ok  " or "FAIL") .. " " .. text.printable(name))
  end
  for _, snapshot in ipairs(result.snapshots) do
    if snapshot.outcome == "updated" then say("       updated %s", snapshot.paths.expected) end
    snapshot.pictures = {}
    for kind, path in pairs(host.report and snapshot.paths or {}) do
      local refused = kind == "expected" and snapshot.outcome == "missing"
      snapshot.pictures[kind] = not refused and host.read(path) or nil
    end
  end
  return result
end

---@param file test.File
---@param index integer
---@param settled string[] Earlier snapshots, which are not rewritten, or the last test would win.
---@param excerpt fun(index: integer): integer, string?
---@return test.Result
local function run_test(file, index, settled, excerpt)
  local number, source = excerpt(index)
  local result, test = host.run(file.path, number, settled, source), file.listing.tests[index]
  result.index = index
  return announce(result, test.name, test.where)
end

---@param settled string[]
---@param result test.Result
local function settle(settled, result)
  for _, snapshot in ipairs(result.snapshots) do
    settled[#settled + 1] = snapshot.name
  end
end

---Only a whole run of a file shows which of its snapshots are unused.
---@param file test.File
local function list_unused_snapshots(file)
  if host.filter then return end
  for _, result in ipairs(file.results) do
    if result.message or result.skipped then return end
  end
  local used, folder = {}, host.snapshot_folder(file.path)
  for _, snapshot in ipairs(snapshots_of(file.results)) do
    used[snapshot.name] = true
  end
  for entry in pairs(host.list(folder) or {}) do
    local name = entry:match "(.*)%.png$" or entry:match "(.*)%.exr$"
    if name and not used[name] then say("  unused %s", join(folder, entry)) end
  end
end

---Lists the snapshot folders whose test file is gone.
---@param files test.File[]
local function list_orphaned_snapshots(files)
  local parents = {}
  for _, file in ipairs(files) do
    parents[host.snapshot_folder(file.path):match "(.-)snapshots/[^/]*$"] = true
  end
  for parent in pairs(parents) do
    local beside = {}
    for name in pairs(host.list(parent .. ".") or {}) do
      beside[name:gsub("%.[Ll][Uu][Aa]$", "")] = true
    end
    for stem, kind in pairs(host.list(parent .. "snapshots") or {}) do
      if kind == "folder" and not beside[stem] then say("unused %ssnapshots/%s/", parent, stem) end
    end
  end
end

---Runs those of a file's tests that have not run yet, or whose files have changed.
---@param file test.File
---@return boolean ran
local function refresh(file)
  local ran, settled = false, {}
  local function begin()
    if not ran then say("%s", file.path) end
    ran = true
  end

  if not file.listing or is_stale(file.listing) then
    local listing = host.run(file.path, 0, {})
    file.listing, file.results = listing, {}
    if listing.tests and #listing.tests == 0 then
      listing.message = 'the file has no test; write fx.test("name", function(t) ... end)'
    end
    if listing.message then
      begin()
      file.results[1] = announce(listing, "the file loads", file.path .. ":1: ")
    end
    local source = host.read(file.path)
    local excerpt = excerpts(not is_stale(listing) and source or nil, listing.tests or {})
    for index, test in ipairs(listing.tests or {}) do
      if not host.filter or test.name:find(host.filter, 1, true) then
        begin()
        table.insert(file.results, run_test(file, index, settled, excerpt))
        settle(settled, file.results[#file.results])
      end
    end
  else
    for i, result in ipairs(file.results) do
      if result.index and is_stale(result) then
        begin()
        file.results[i] = run_test(file, result.index, settled, excerpts(nil, {}))
      end
      settle(settled, file.results[i])
    end
  end
  if ran and host.update then list_unused_snapshots(file) end
  return ran
end

---Takes over what a worker found, and prints what it printed.
---@param file test.File
---@param ended test.WorkerEnd
---@return boolean ran
local function adopt(file, ended)
  host.echo(ended.output, ended.errors)
  if ended.file then
    file.listing, file.results = ended.file.listing, ended.file.results
    return #file.results > 0
  end
  file.listing = {
    name = "",
    message = "the process that ran this file ended: " .. ended.death,
    seconds = 0,
    printed = "",
    warned = "",
    stamps = { [file.path] = host.stamp(file.path) },
    stale = false,
    snapshots = {},
  }
  file.results = { announce(file.listing, "the file runs to its end", file.path .. ":1: ") }
  return true
end

---@param files test.File[]
---@return boolean ran
local function refresh_all(files)
  local whole, ran = {}, false
  for _, file in ipairs(host.jobs > 1 and files or {}) do
    if not file.listing or is_stale(file.listing) then whole[#whole + 1] = file end
  end
  local wait_for = workers(host, #whole > 1 and whole or {})
  for _, file in ipairs(files) do
    local ended = wait_for(file)
    if ended then
      ran = adopt(file, ended) or ran
    else
      ran = refresh(file) or ran
    end
  end
  return ran
end

---@param path string
---@param contents string
---@return boolean
local function save(path, contents)
  local problem = host.save(path, contents)
  if problem then host.complain(problem) end
  return not problem
end

---@param files test.File[]
---@return boolean succeeded
local function conclude(files)
  local passed, failed, skipped = 0, 0, 0
  for _, file in ipairs(files) do
    for _, result in ipairs(file.results) do
      if result.message then
        failed = failed + 1
        print("\n" .. tint(false, "FAIL") .. " " .. text.printable(result.name))
        say("%s", text.failure(result))
      elseif result.skipped then
        skipped = skipped + 1
      else
        passed = passed + 1
      end
    end
  end
  print()
  if host.update then list_orphaned_snapshots(files) end
  if #files == 0 then
    host.complain(("no test found: no *_test.lua in '%s'"):format(table.concat(host.paths, "', '")))
  elseif passed + failed + skipped == 0 then
    host.complain(("no test found with '%s' in its name"):format(host.filter))
  end

  local summary = ("%d passed, %d failed"):format(passed, failed)
  if skipped > 0 then summary = ("%s, %d skipped"):format(summary, skipped) end
  local ok = passed + skipped > 0 and failed == 0
  if host.junit then ok = save(host.junit, junit(files, host.renderer)) and ok end
  if host.report then
    local page = join(host.report, "index.html")
    local saved = save(page, report(files, summary, host.renderer))
    if saved then say("report: %s", page) end
    ok = ok and saved
  end
  print(tint(ok, summary))
  return ok
end

---@return boolean succeeded
local function main()
  local known, count = {}, nil
  while true do
    local files = {}
    for i, path in ipairs(find_test_files()) do
      files[i] = known[path] or { path = path, results = {} }
      known[path] = files[i]
    end
    if refresh_all(files) or #files ~= count then
      local ok = conclude(files)
      if not host.watch then return ok end
      print "watching for changes; Ctrl-C stops\n"
    end
    count = #files
    coroutine.yield(POLL_S)
  end
end

---@return boolean succeeded
local function work()
  local file = { path = host.job, results = {} }
  refresh(file)
  host.hand_back(file)
  return true
end

-- Each call returns nothing, or seconds to pause for, or at last whether all went well.
return coroutine.wrap(host.job and work or main)
