--- Runs test files in other processes, a few at a time, and gives their results in order.
local POLL_S = 0.004

---@class test.WorkerEnd
---@field output string
---@field errors string
---@field file? test.File Nil if it died.
---@field death string

---Starts on `files`, and returns a function that waits for one of them. That gives nil for a file
---that is not among them, or for which no process could be started.
---@param host test.RunnerHost
---@param files test.File[]
---@return fun(file: test.File): test.WorkerEnd?
return function(host, files)
  local running, ends, pending, started = {}, {}, {}, 0
  for _, file in ipairs(files) do
    pending[file] = true
  end

  local function tend(slot)
    local file = running[slot]
    if file then
      ends[file] = host.poll_worker(slot)
      if not ends[file] then return end
      running[slot], pending[file] = nil, nil
    end
    if started == #files then return end
    started = started + 1
    file = files[started]
    running[slot] = host.start_worker(slot, file.path) and file or nil
    if not running[slot] then pending[file] = nil end
  end

  return function(file)
    while pending[file] do
      for slot = 1, host.jobs do
        tend(slot)
      end
      if pending[file] then coroutine.yield(POLL_S) end
    end
    return ends[file]
  end
end
