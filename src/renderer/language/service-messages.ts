/** The service's sentences that the dashboard commonly shows, without their full stops, in Chinese. `{0}` stands for a value. */
export const MESSAGES: Record<string, string> = {
  // Setting a client up
  'Start a new Claude Code session to use it': '新开一个 Claude Code 会话即可使用',
  'Codex skips new hooks until you trust them: start Codex, type /hooks, and trust those of Carryover':
    'Codex 不会运行未受信任的 hooks：请启动 Codex，输入 /hooks，并信任 Carryover 的 hooks',
  'It has no hooks, so its chats are not recorded, and what its model remembers waits in review':
    '它不支持 hooks，因此对话不会被记录；模型要记住的内容会先进入审核',
  'Restart Cursor, and switch carryover on in its MCP settings':
    '请重启 Cursor，并在它的 MCP 设置中启用 carryover',
  'Quit and reopen Claude Desktop': '请退出并重新打开 Claude Desktop',
  'It sees global facts and the "general" project': '它能看到全局事实和“general”项目',
  'Its settings are incomplete, or point to another copy of Carryover':
    '它的配置不完整，或指向了另一份 Carryover',
  'Run "carryover connect {0}"': '请运行“carryover connect {0}”',
  '{0} was left alone, because {1}': '未修改 {0}，因为{1}',
  'it is not valid JSON (line {0})': '它不是有效的 JSON（第 {0} 行）',
  'it is not valid TOML (line {0})': '它不是有效的 TOML（第 {0} 行）',
  'Fix the file, then try again': '请修正该文件后重试',
  '{0} could not be written: {1}': '无法写入 {0}：{1}',
  "Your provider's own key; Carryover passes it on and never stores it":
    'API 密钥仍用服务商的；Carryover 只转发，从不保存',
  'This client does not report a folder: give the connection a project, or its chats go to "general"':
    '此客户端不会告知所在文件夹：请为连接指定项目，否则对话会归入“general”',
  'Admin Panel > Settings > Connections > {0}': '管理员面板 > 设置 > 外部连接 > {0}',
  "ENABLE_FORWARD_USER_INFO_HEADERS goes into Open WebUI's environment, and gives each account a memory of its own":
    'ENABLE_FORWARD_USER_INFO_HEADERS 要设在 Open WebUI 的环境变量中，让每个账号拥有各自的记忆',
  'Leave it out if you are its only user': '如果只有你一个人使用，可以不设',
  'In Docker, write host.docker.internal for 127.0.0.1, and run "carryover config set docker_access true"':
    '在 Docker 中，请把 127.0.0.1 换成 host.docker.internal，并运行“carryover config set docker_access true”',
  'Settings > Model Provider > Add': '设置 > 模型服务 > 添加',
  'Provider type': '提供商类型',
  'API host': 'API 地址',
  'A model under "models" in ~/.continue/config.yaml': '~/.continue/config.yaml 中“models”下的某个模型',
  'Settings > API Configuration': '设置 > API Configuration',
  "Aider's environment, or the .env file that it reads": 'Aider 的环境变量，或它读取的 .env 文件',
  'Start it with --model {0}/MODEL': '启动时加上 --model {0}/MODEL',

  // The proxy
  'expected a preset, such as openai, or an http(s) address with no password or query, such as https://api.openai.com':
    '请填写不含密码和查询参数的 http(s) 地址，例如 https://api.openai.com',
  'expected an origin, such as http://localhost:3000': '请填写来源，例如 http://localhost:3000',
  "The upstream is Carryover's own address": '这是 Carryover 自己的地址',
  "Give the provider's address instead": '请改填服务商的地址',
  'That would send private memories off this machine': '这会把私密记忆发送到本机之外',
  'Turn "private" off too, or add a new connection': '请同时关闭“私密”，或新建一个连接',
  'Carryover got no answer from {0} ({1})': '{0} 没有响应（{1}）',
  'Check the upstream address, that the provider is running, and HTTPS_PROXY if you use one':
    '请检查服务商地址、服务是否在运行；如果使用网络代理，还请检查 HTTPS_PROXY',
  'The last {0} requests were relayed without memory, because none was a chat that Carryover can read':
    '最近 {0} 个请求都不是 Carryover 能识别的对话，因此转发时没有附带记忆',
  'It reads OpenAI Chat Completions and Responses, Anthropic Messages, Ollama chat and Gemini':
    '它支持 OpenAI Chat Completions 与 Responses、Anthropic Messages、Ollama chat 和 Gemini',
  'Recall took more than {0} ms, so the last proxied request went on without new memory':
    '检索超过了 {0} 毫秒，上一个代理请求没有得到新的记忆',
  'The embedding model did not answer in time, so the last proxied request was matched by keywords alone':
    '向量模型未及时响应，上一个代理请求仅用了关键词检索',
  'If this stays, run: carryover doctor': '如果持续出现，请运行 carryover doctor',
  'If this stays, restart Carryover': '如果持续出现，请重启 Carryover',
  "Docker's bridge (docker0) is not up": 'Docker 网桥（docker0）未启动',
  'Set docker_address to its address, usually 172.17.0.1, or to 127.0.0.1 for Docker Desktop':
    '请把“Docker 监听地址”设为网桥的地址（通常是 172.17.0.1）；Docker Desktop 请设为 127.0.0.1',

  // Models
  'Search is by keyword only, until its model is available': '模型可用之前，仅用关键词检索',
  'Only plain statements become facts, until the local model is available':
    '本地模型可用之前，只有明确的陈述才会成为事实',
  'Search is less exact, until the reranker is available': '重排模型可用之前，检索精度会略低',
  'Could not download from {0}: {1}': '无法从 {0} 下载：{1}',
  'the server answered {0}': '服务器返回 {0}',
  'Check the connection, or set model_mirror (in mainland China, https://hf-mirror.com) or model_folder':
    '请检查网络，或在设置中填写“下载镜像”（中国大陆可用 https://hf-mirror.com）或“模型文件夹”',
  '{0} has no folder called {1}': '{0} 中没有名为 {1} 的文件夹',
  'The embedding endpoint at {0} failed': '向量接口 {0} 调用失败',
  'It answered {0}': '它返回了 {0}',
  'Its rate limit or quota is used up': '已达到它的频率或额度上限',
  'The language model answered': '语言模型已正常响应',
  'The language model has no name: set llm_model': '尚未填写语言模型的名称',
  "The language model is at today's cap: wait, or raise llm_daily_tokens":
    '语言模型已达到今日上限：请等到明天，或调高“每日 token 上限”',
  'The language model failed: {0}': '语言模型调用失败：{0}',
  '{0} answered {1}': '{0} 返回了 {1}',
  'it could not be reached': '无法连接',
  'it did not answer in time': '响应超时',
  'its answer was not in the form asked for': '回答的格式不符合要求',
  'it used up its tokens before it had answered': '还没给出回答就用完了 token',
  'Check llm_url, llm_model and llm_api_key': '请检查地址、模型和 API 密钥',
  'Local capture and summaries go on': '本地的捕获和摘要不受影响',

  // Facts, projects and settings
  'Not stored: its whole point was removed as sensitive ({0})': '未保存：它的主要内容属于敏感信息（{0}）',
  'This fact is now at version {0}, and you edited version {1}':
    '这条事实现在是版本 {0}，而你修改的是版本 {1}',
  'Read it again, then repeat the edit': '请查看最新内容后再修改',
  'A folder must be an absolute path': '文件夹必须是绝对路径',
  'A name cannot be a path': '名称不能是路径',
  '"{0}" belongs to the project "{1}"': '“{0}”已属于项目“{1}”',
  'Merge the two projects instead': '请改为合并这两个项目',
  'expected an http or https address': '请填写 http 或 https 地址',
  'expected the address of one interface, such as 172.17.0.1': '请填写某个网卡的地址，例如 172.17.0.1',
  'Patterns use RE2 syntax, which has no lookaround or backreferences':
    '规则使用 RE2 语法，不支持环视和反向引用',
  '{0}, line {1}: {2}': '{0} 第 {1} 行有误：{2}',
  '{0} has unknown settings, which do nothing: {1}': '{0} 中有无法识别的设置，它们不会生效：{1}',
  'The last good settings hold until it is fixed': '修正之前，继续沿用上一份有效的设置',
  'There is no {0} "{1}"': '找不到“{1}”，它可能已被删除',

  // Importing
  'give an absolute path': '请填写绝对路径',
  'There is no file or folder that can be read at {0}': '{0} 不存在或无法读取',
  'The file is empty': '文件是空的',
  'It is not JSON, is cut short, or has other text around its JSON':
    '它不是 JSON、内容不完整，或在 JSON 前后还有其他文字',
  'A rules file must be named .md, .mdc or .cursorrules': '规则文件的扩展名必须是 .md、.mdc 或 .cursorrules',
  'It is not UTF-8 text': '它不是 UTF-8 文本',
  'Save it as UTF-8, then import it again': '请另存为 UTF-8 后重新导入',
  'Save the file as UTF-8, then import it again': '请把文件另存为 UTF-8 后重新导入',
  'It is not valid JSON': '它不是有效的 JSON',
  'It is cut short, is not valid JSON or is nested more than {0} deep, after entry {1}':
    '第 {1} 条之后的内容不完整、不是有效的 JSON，或嵌套超过 {0} 层',
  'Export it again': '请重新导出',
  'The ZIP cannot be imported: {0}': '无法导入此 ZIP：{0}',
  'it holds no conversations.json, as a ChatGPT or Claude export does':
    '其中没有 ChatGPT 或 Claude 导出文件应有的 conversations.json',
  'Found nothing to import': '没有找到可导入的内容',
  'Carryover reads Claude Code and Codex transcripts, {0}':
    'Carryover 支持 Claude Code 和 Codex 的对话记录、ChatGPT 和 Claude 的导出文件、claude-mem、mem0、MCP memory、Markdown 规则文件，以及它自己的导出文件',
  'This SQLite database holds no claude-mem sessions': '这个 SQLite 数据库中没有 claude-mem 的会话',
  'To load a Carryover backup, restore it': '若要载入 Carryover 的备份，请使用“恢复”',
  'Its "{0}" is missing or of the wrong type': '它的“{0}”缺失或类型不对',
  'It was erased, or is empty': '它已被抹除，或内容为空',
  'A fact may have at most {0} characters': '一条事实最多 {0} 个字符',
  'A turn was said while Carryover was paused': '这条消息产生于 Carryover 暂停期间',

  // Storage
  'The disk is full, so this was not saved': '磁盘已满，未能保存',
  'Free some space and try again; what was stored before is safe': '请释放空间后重试；此前保存的内容不受影响',
  'The database cannot be written': '无法写入数据库',
  'Check the permissions of the data folder': '请检查数据文件夹的权限',
  'Another program has locked memory.db': 'memory.db 被其他程序锁定',
  'Close it and try again': '请关闭该程序后重试',
  'The database was damaged, and is kept as {0}': '数据库已损坏，原文件保留在 {0}',
  'The backup of {0} took its place; what was stored after that is only in the damaged file':
    '已改用 {0} 的备份；此后保存的内容只存在于损坏的文件中',
  'There was no good backup, so memory starts empty': '没有可用的备份，记忆将从空白开始',
  '{0} is damaged or is no Carryover database': '{0} 已损坏，或不是 Carryover 的数据库',
  'Nothing was changed': '未做任何改动',
  'Background work failed and will be tried again: {0}': '后台任务失败，稍后会重试：{0}',
  'Carryover failed: {0}': 'Carryover 出错了：{0}',
  'The details are in service.log': '详情见 service.log',
  'Port {0} is taken by another program': '端口 {0} 已被其他程序占用',
  'Close that program, or move with "carryover serve --port N" and update your clients':
    '请关闭该程序，或用“carryover serve --port N”更换端口并更新客户端',

  // Any field
  'expected at most {0} characters': '内容过长，最多 {0} 个字符',
  'expected at most {0} items': '数量过多，最多 {0} 项',
  'this cannot be empty': '内容不能为空',
};
