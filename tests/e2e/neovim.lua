-- Edits a test, opens its plan and runs it by its lenses, then writes what it saw as JSON.
local PATIENCE = 120000
local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(PATIENCE, condition, 20), "it never happened: " .. what)
end

vim.cmd.edit("sign-in.test.md")
local buffer = vim.api.nvim_get_current_buf()
wait_for("the server starts", function()
  return #vim.lsp.get_clients({ bufnr = buffer }) == 1
end)
local client = vim.lsp.get_clients({ bufnr = buffer })[1]
seen.encoding = client.offset_encoding

local function set_last_line(text)
  vim.api.nvim_buf_set_lines(buffer, 10, -1, false, { text })
end

local function diagnostic(code)
  local function find()
    return vim.iter(vim.diagnostic.get(buffer)):find(function(each)
      return each.code == code
    end)
  end
  wait_for(code, find)
  local found = find()
  local text = vim.api.nvim_buf_get_text(buffer, found.lnum, found.col, found.end_lnum, found.end_col, {})
  return { text = text[1], message = found.message }
end

local function click(title)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  local lenses = client:request_sync("textDocument/codeLens", params, PATIENCE, buffer).result
  local lens = vim.iter(lenses):find(function(each)
    return each.command.title == title
  end)
  local result
  client:exec_cmd(lens.command, { bufnr = buffer }, function(_, answer)
    result = answer
  end)
  wait_for(title, function()
    return result ~= nil
  end)
  return result
end

set_last_line('5. Tap "😋😋" then frobnicate')
seen.open = diagnostic("open-instruction")

set_last_line('5. Confirm "Signed in" is visible.')
local plan = click("Show plan").file
wait_for("the plan opens", function()
  return vim.fn.bufwinid(plan) ~= -1
end)
seen.plan = vim.fn.getbufline(plan, 1, "$")
seen.first_run = click("Run on device")

set_last_line('5. Wait up to 1 second for "Sign outt".')
seen.second_run = click("Run on device")
seen.failure = diagnostic("step-failed")

vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
