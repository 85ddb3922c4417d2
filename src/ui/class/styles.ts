/** One student's sheet, on their own page and in the report. */
export const SHEET_STYLE = `
:root{--ink:#17222e;--soft:#566575;--line:#dbe1e8;--accent:#c2490a;--correct:#1b7a4b;--partial:#a86a00;--wrong:#c0392f;--invalid:#7b4bb3;--blank:#8793a0;--manual:#2766ad}
body{margin:0;color:var(--ink);font:1rem/1.55 system-ui,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif;overflow-wrap:anywhere}
article{border-top:1px solid var(--line);padding:.7em 0;break-inside:avoid}
article h3{display:flex;justify-content:space-between;gap:1em;margin:0;font-size:1em}
article b{white-space:nowrap}article p,.note{margin:.4em 0;white-space:pre-wrap}
pre{margin:.4em 0;padding:.5em .8em;background:#f2f5f8;border-radius:6px;white-space:pre-wrap;font-size:.85em}
code{font-size:.95em;color:var(--ink);background:#f2f5f8;padding:.1em .3em;border-radius:4px}
.note{padding:.3em .8em;border-left:3px solid var(--accent);background:#fff6ef}
.correct{color:var(--correct)}.partial{color:var(--partial)}.wrong{color:var(--wrong)}.invalid{color:var(--invalid)}.blank{color:var(--soft)}.manual{color:var(--manual)}
`;

export const REPORT_STYLE = `
html{font-size:clamp(15px,1.15vw,24px);background:#f2f5f8;scroll-padding-top:4rem}
html[lang=zh] span[lang=en],html[lang=en] span[lang=zh],.anonymous .private{display:none}
header{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;gap:.6rem;align-items:center;padding:.6rem max(1rem,50% - 39rem);background:var(--ink);color:#fff}
h1{flex:1;margin:0;font-size:1.15rem;white-space:nowrap}h2{margin:1.4rem 0 .7rem;font-size:1.45rem;line-height:1.3}
main{max-width:78rem;margin:auto;padding:0 1rem 3rem}
button,input{font:inherit;color:inherit;background:none;border:1px solid #8793a0;border-radius:6px;padding:.25rem .8rem}
button{cursor:pointer}button[aria-pressed=true]{background:var(--accent);border-color:var(--accent)}
.card{background:#fff;border:1px solid var(--line);border-radius:10px;padding:.9rem 1.1rem;min-width:0}
.card>h3{margin:0 0 .6rem;font-size:1.05rem}
.tiles{display:flex;flex-wrap:wrap;gap:.8rem;margin-bottom:.8rem}.tiles .card{flex:1 1 7rem;padding:.5rem 1.1rem;color:var(--soft)}
.tiles b{display:block;font-size:1.8rem;line-height:1.25;color:var(--ink);white-space:nowrap}small{color:var(--soft);font-weight:400}.tiles small{font-size:1rem}
.charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(26rem,100%),1fr));gap:.8rem}.wide{grid-column:1/-1}
.ideas{list-style:none;margin:0;padding:0}.ideas li{display:grid;grid-template-columns:4.5rem 1fr;gap:.8rem;align-items:center;padding:.45rem 0;border-top:1px solid var(--line)}
.ideas b{display:block;font-size:1.45rem;line-height:1.1;color:var(--accent)}.ideas p{margin:0;font-size:1.05rem;font-weight:600}
.spread{display:flex;flex-direction:column}.histogram{flex:1;display:flex;gap:.3rem;min-height:13rem;padding-top:1.5rem;text-align:center}
.histogram>div{flex:1;display:grid;grid-template-rows:1fr auto;min-width:0}.histogram small{border-top:1px solid var(--soft);font-size:.7rem;white-space:nowrap}
.histogram i{align-self:end;position:relative;background:var(--manual);border-radius:4px 4px 0 0;font-style:normal}.histogram b{position:absolute;inset:auto 0 100%;white-space:nowrap}
.axis{text-align:center}
.difficulty{display:grid;grid-template-columns:fit-content(45%) 1fr auto;gap:.35rem .9rem;align-items:center}.difficulty>b{text-align:right}
.stack{display:flex;height:1rem;border-radius:4px;overflow:hidden}.stack i,.legend i{background:currentColor}.stack .blank,.legend .blank{color:#c5cdd6}.stack .partial,.legend .partial{color:#f0b43c}
.legend{margin:.7rem 0 0;color:var(--soft);font-size:.85rem}.legend i{display:inline-block;width:.8em;height:.8em;margin:0 .3em 0 1em;border-radius:2px}
summary{cursor:pointer;font-weight:600;padding:.25rem 0}details ul{margin:.2rem 0 .7rem}details li{margin:.3rem 0;white-space:pre-line}
input{width:100%;box-sizing:border-box;margin-bottom:.5rem}
table{width:100%;border-collapse:collapse}th,td{padding:.35rem .6rem;text-align:left;border-bottom:1px solid var(--line)}th{color:var(--soft)}
tbody tr{cursor:pointer}tbody tr:hover,tbody tr:focus{background:#fff6ef}#more{margin-top:.7rem}
dialog{width:min(52rem,85vw);border:0;border-radius:10px;padding:1rem 1.4rem;color:inherit}dialog::backdrop{background:#17222eaa}dialog form{float:right}dialog h2{margin-top:0}
@media print{header{position:static}button,input{display:none}*{print-color-adjust:exact}}
`;
