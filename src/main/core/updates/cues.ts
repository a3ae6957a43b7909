/** Words that shape a statement without being what it is about. An underscore joins the words of a phrase. */
const CUE_WORDS = {
  negation: `not no never none nothing nor neither without dont doesnt didnt cant cannot wont havent hasnt isnt arent wasnt shouldnt
    mustnt avoid avoids ban banned forbidden prohibited disallowed hate hates dislike dislikes disable disabled false
    is_off are_off turned_off non stay_away off_limits hide hides hidden im_over excluded skip skipped out_of_the optional
    不 不要 不用 不能 不许 不准 不得 不可 不让 不是 不会 不必 不了 不爱 不行 别 没 没有 无需 勿 禁止 禁用 严禁 避免 拒绝 讨厌 受不了 关掉 关闭了 隐藏 跳过`,
  /** Gives something up: what follows it, or else what came before it. */
  ending: `no_longer anymore any_more any_longer no_more drop dropped dropping ditch ditched quit stop stopped i_left has_left have_left left_the
    removed ripped retired abandoned cancelled canceled gave_up given_up were_done_with im_done im_done_with is_gone are_gone is_out is_dead
    deprecated sunset sold got_rid scrap scrapped outgrew finished ended phased_out phasing_out got_off came_off
    gone_off were_off pulled_out decommissioned discontinued
    不再 弃用 废弃 放弃 抛弃 停用 停掉 停了 停止 下线 去掉 移除 删掉 删了 砍掉 戒 戒掉 戒了 取消 离职 辞职 辞了 卸载 退掉 卖了
    不用了 不要了 淘汰 告别 作废 退出`,
  change: `switch switched switching moved moving migrated migrating changed changing renamed upgraded downgraded bumped
    raised raising lowered increased decreased reduced cut extended shortened doubled halved upped relocated rewrote
    rewritten ported rescheduled pushed_to postponed slipped updated promoted converted converting adopted joined
    went went_up went_down gone_up gone_over gone_back went_back is_down down_to trimmed relaxed tightened turned reverted
    back_to back_in rebooked became transitioned shifted
    改 改成 改为 改用 改到 改名 改回 改走 改版 换 换成 换为 换用 换到 换回 更换 切 切到 切换 迁 迁到 迁移 迁往 搬 搬到 搬家 挪 挪到 转到
    转投 转为 升 升到 升级 降 降到 降为 降级 调到 调成 调整 调高 调低 提高 提到 提升 缩短 缩到 延长 延期 延后 推迟 涨 涨到 加到 减到
    减少 增加 扩到 放宽 放开 收紧 变成 变为 变更为 重写 跳槽 晋升 升职 退回 恢复 交接 改签 砍到 压到 更新为`,
  /** Both a change and an ending: "replaced Flask with FastAPI", "FastAPI replaces Flask". */
  swap: `replace replaced replaces replacing swap swapped took_over taken_over takes_over superseded
    取代 替代 替换 代替 接替`,
  from: `from instead_of rather_than in_place_of away_from off 从 由 而不是`,
  to: `to with onto into by in_favour_of in_favor_of 到 成`,
  recency: `now nowadays these_days from_now_on from_here_on going_forward as_of lately currently instead actually
    today this_week this_sprint this_year last_month last_week after_all turns_out starting since_the
    现在 以后 今后 往后 已经 已 目前 想了想 如今 最近 其实 即日起 上个月`,
  addition: `also too as_well another additionally in_addition plus except exception
    也 还 还有 还要 又 另外 此外 同时 除了 例外`,
  reminder: `remember reminder again as_i_said like_i_said still always fyi keep_in_mind bear_in_mind in_mind as_mentioned as_usual as_before
    same_as full_stop the_rule in_case like_always
    别忘了 别忘 老规矩 注意 说过 知道 记住 记得 提醒 强调 再说一遍 再说1遍 还是 一直 依然`,
  comparison: `than prefer prefers rather 比 比起 更 胜过 优先`,
  and: `and 和 与 及 以及 并且`,
  reason: `because since so cause 因为 由于 所以 为了`,
  /** Joins a subject to its value. */
  verb: `is are am im was were be been its thats theyre use uses used using runs run_on run_with run_in goes go_through go_to go_via go_in go_into go_on go_out go_by go_with go_up
    get gets set equals is_updated are_updated is_cut are_cut
    是 为 用 使用 采用 走 在 放 放在 存 叫 设 设为`,
  /** What a value is for: "we use Redis for queues". */
  purpose: `for as when`,
  /** Verbs that hold for many values at once: liking tea does not end liking coffee. */
  many: `like likes love loves enjoy enjoys have has ive support supports need needs must should require requires want wants
    know knows speak speaks
    喜欢 爱 有 支持 需要 要 必须 得 会 想`,
  permission: `can allow allows allowed permitted is_fine are_fine is_ok are_ok 可以 能 允许`,
  /** Closes a Chinese clause that reports a new state. */
  perfect: `了 啦`,
  filler: `a an the i me my mine we us our ours you your it this that these those there here they them their
    or but of in on at per do does did done will would just only really very please all every each any some
    everything anything thing things stuff got out over via through about around then if how what where which
    who btw ok okay yeah hey note s ill pls yep yes youll youre something here weve lets let make_sure be_sure ever
    的 地 我 我们 咱们 你 您 它 这 那 这个 那个 这些 这块 这边 那边 都 就 把 被 给 对 跟 或 请 吧 哈 啊 呢 哦 呀 嘛 吗 上 里 中 下
    个 一下 一些 一律 统一 全部 全 全都 所有 每 每个 很 挺 太 只 才 着 过 来 去 做 的话 时候 一般 从来 平时 东西 就行 就是 都是 帮`,
} as const;

export type Cue = keyof typeof CUE_WORDS;

export const CUES: ReadonlyMap<string, Cue> = new Map(
  Object.entries(CUE_WORDS).flatMap(([cue, words]) => words.split(/\s+/).map((word) => [word, cue as Cue])),
);
